/**
 * The guard on a server. Start at {@link dev.handseal.server.Backend}, and give it to a {@code
 * GuardFilter} or an {@code McpGuard}. The rules are the core's; this module carries requests to
 * them.
 */
package dev.handseal.server;
