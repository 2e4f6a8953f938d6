/** The core's store on H2 or PostgreSQL, in SQL that both read. */
package dev.handseal.server.jdbc;
