CREATE TABLE public.handseal_grants (
    ledger character varying NOT NULL,
    name character varying NOT NULL,
    record character varying NOT NULL
);
CREATE TABLE public.handseal_heads (
    ledger character varying NOT NULL,
    head character varying NOT NULL
);
CREATE TABLE public.handseal_nonces (
    name character varying NOT NULL,
    expires bigint NOT NULL
);
CREATE TABLE public.handseal_notes (
    chain character varying NOT NULL,
    name character varying NOT NULL,
    note character varying NOT NULL,
    expires bigint NOT NULL
);
CREATE TABLE public.handseal_receipts (
    ledger character varying NOT NULL,
    seq bigint NOT NULL,
    receipt character varying NOT NULL
);
CREATE TABLE public.handseal_schema (
    version integer NOT NULL
);
INSERT INTO public.handseal_grants VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db85', 'b6c51f75a2e551cd96b5dfa465a04a1695d96ed8d4ff56924aca29f83047116f', '{"token":{"delegationDepth":0,"expiresAt":1800000600000,"id":"cap-1800000000000-191021420a491a9cfa0ec796cb805f9e10ad675c78","issuedAt":1800000000000,"issuer":"bank.example","keyId":"key-7a4c5555a84d386e","maxDelegations":0,"scopes":[{"pathGlob":"**"}],"signature":"rexR1AgttLejMigpnu50wgN7TyHTgtDhjgcYr1bqMp9cyhYSIPKJHP5V0mUUoCTdJuD5jMs7eBlhmMKJWOqvAQ","subject":"agent","version":"7h3-cap/1"},"revoked":true,"spending":{"amounts":{},"calls":0}}');
INSERT INTO public.handseal_grants VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db85', '49691c6925291aa55a724a4e2bba7668aafc6a61964deda0b6bf4157d81147fa', '{"token":{"delegationDepth":0,"expiresAt":1800000600000,"id":"cap-1800000000000-3879fe39583d65d93619b4d91c6d79722d3029f7d1","issuedAt":1800000000000,"issuer":"bank.example","keyId":"key-7a4c5555a84d386e","maxDelegations":0,"scopes":[{"pathGlob":"money/*"},{"pathGlob":"caps/cents/50"}],"signature":"EopuYPmawQAPIPC8OB1PjFhPtWPRTnkCgQErYQ43WdeSoi1qeUe4wsbbkvBRcclWTAR_0x-zKn5Iw46uRQ-_CA","subject":"agent","version":"7h3-cap/1"},"revoked":false,"spending":{"amounts":{"cents":"30"},"calls":1}}');
INSERT INTO public.handseal_grants VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db85', 'site:1800090000000', '{"key":"site:1800090000000","id":"","until":1800090000000,"revoked":false,"spending":{"amounts":{"cents":"30"},"calls":1}}');
INSERT INTO public.handseal_grants VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db85', 'keys', '{"key":"keys","id":"","until":9007199254740991,"value":{"MCowBQYDK2VwAyEA19ekQSFwAANE8iRy3zLeUa3WkIwCfuSyVHI4x8y5IHo":"key-e583bf3fade6e339"},"revoked":false,"spending":{"amounts":{},"calls":0}}');
INSERT INTO public.handseal_heads VALUES ('server:bank.example', 'MCowBQYDK2VwAyEAO2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik');
INSERT INTO public.handseal_heads VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db85', '{"version":"handseal-ledger/1","revision":5,"last":{"amount":30,"chainId":"8d8f646f7f3139216b185a5f2527c734","grantId":"cap-1800000000000-3879fe39583d65d93619b4d91c6d79722d3029f7d1","id":"rcpt-0-00000000","inputHash":"6bcd7e8d2d2e029e20a7f23943a899a49c990a22b394589482517e4804e4fde4","keyId":"key-7a4c5555a84d386e","method":"WRITE","outcome":"allowed","prevHash":"0000000000000000000000000000000000000000000000000000000000000000","scope":"money/pay","seq":0,"signature":"dHiU6G1Wf2Y85anFg-hG8F-OiZz9bWXyAz74QBnz3-UQhsfftySYruLfqkhgV8SPzdZ4wiJXoky6qzOzvUTFDA","timestampMs":1800000000000,"tool":"pay"},"open":[{"charges":{"49691c6925291aa55a724a4e2bba7668aafc6a61964deda0b6bf4157d81147fa":{"cents":"30"},"site:1800090000000":{"cents":"30"}},"seq":0,"startedAt":1800000000000}]}');
INSERT INTO public.handseal_heads VALUES ('7ec3a28f93324c95fa8bbe0ab55648b30ff3b99e93b4c85ee579c342e01113bf', '{"version":"handseal-mirror/1","revision":2,"user":"ann","closed":false,"stored":1,"runStart":0,"length":1,"head":"eeb5d7f9b0f5767696dc8a15848da95739c6fef763a9083575a3a91888cb50fe","checkpoint":{"chainId":"3d05dcc41cb7c67ee35f22c6cdc5a695","head":"eeb5d7f9b0f5767696dc8a15848da95739c6fef763a9083575a3a91888cb50fe","keyId":"key-e583bf3fade6e339","length":1,"signature":"aLl9KuoooWjT2UiB65FXk_3y7cR798RiNUnC_0UdmpAEUNfwXWJvY4_WvJM8zJRi33hjbTDdoreZrHW_h_VPAg","start":0,"timestampMs":1800000000000,"version":"handseal-checkpoint/1"},"faults":[]}');
INSERT INTO public.handseal_nonces VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db8595b90ef2973c4be869ca1ebca8541919218aee28f5bc9236b422247a80e7b407', 1800086400000);
INSERT INTO public.handseal_notes VALUES ('8d8f646f7f3139216b185a5f2527c734', '8d8f646f7f3139216b185a5f2527c734:0', 'returned6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b9674c2806dd0434e63172db3de3cedb62793caf5db9f425f1a27ada579f5bc81', 1798988099360);
INSERT INTO public.handseal_receipts VALUES ('12b8f6a3e3450f1246a47a819d1bc412452d4f3d900b2baf4e8cae35b942db85', 0, '{"amount":30,"chainId":"8d8f646f7f3139216b185a5f2527c734","grantId":"cap-1800000000000-3879fe39583d65d93619b4d91c6d79722d3029f7d1","id":"rcpt-0-00000000","inputHash":"6bcd7e8d2d2e029e20a7f23943a899a49c990a22b394589482517e4804e4fde4","keyId":"key-7a4c5555a84d386e","method":"WRITE","outcome":"allowed","prevHash":"0000000000000000000000000000000000000000000000000000000000000000","scope":"money/pay","seq":0,"signature":"dHiU6G1Wf2Y85anFg-hG8F-OiZz9bWXyAz74QBnz3-UQhsfftySYruLfqkhgV8SPzdZ4wiJXoky6qzOzvUTFDA","timestampMs":1800000000000,"tool":"pay"}');
INSERT INTO public.handseal_receipts VALUES ('7ec3a28f93324c95fa8bbe0ab55648b30ff3b99e93b4c85ee579c342e01113bf', 0, '{"chainId":"3d05dcc41cb7c67ee35f22c6cdc5a695","detail":"no tool is named \"none\"","grantId":null,"id":"rcpt-0-00000000","inputHash":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","keyId":"key-e583bf3fade6e339","method":"WRITE","outcome":"refused","prevHash":"0000000000000000000000000000000000000000000000000000000000000000","reason":"unknown-tool","scope":"unknown","seq":0,"signature":"B9N_33AwKcMsWP9OYgfhYYimO0yYA539gOchAXyAcbgw-k9Q2iaDGmcyaCqOj1RqAAGUKlXmByPSFuEnheAABA","timestampMs":1800000000000,"tool":"none"}');
INSERT INTO public.handseal_schema VALUES (1);
ALTER TABLE ONLY public.handseal_grants
    ADD CONSTRAINT handseal_grants_pkey PRIMARY KEY (ledger, name);
ALTER TABLE ONLY public.handseal_heads
    ADD CONSTRAINT handseal_heads_pkey PRIMARY KEY (ledger);
ALTER TABLE ONLY public.handseal_nonces
    ADD CONSTRAINT handseal_nonces_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.handseal_notes
    ADD CONSTRAINT handseal_notes_pkey PRIMARY KEY (chain, name);
ALTER TABLE ONLY public.handseal_receipts
    ADD CONSTRAINT handseal_receipts_pkey PRIMARY KEY (ledger, seq);
ALTER TABLE ONLY public.handseal_schema
    ADD CONSTRAINT handseal_schema_pkey PRIMARY KEY (version);
CREATE INDEX handseal_nonces_expires ON public.handseal_nonces USING btree (expires);
