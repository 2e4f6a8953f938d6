/**
 * The guard as a Jakarta Servlet filter.
 *
 * <p>A check is worth nothing if the handler reads the request in another way than the guard did.
 * So the filter takes only requests that have one reading, and hands on a request that it has
 * written anew from the values that it checked.
 */
package dev.handseal.server.servlet;
