package dev.handseal.ledger;

import dev.handseal.port.Host;
import dev.handseal.store.Store;

/** What all the accounts of one guard share. */
public record Setting(Host host, Store store, Clock clock, String origin, Trust trust) {}
