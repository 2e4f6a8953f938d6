package dev.handseal.server.servlet;

import jakarta.servlet.http.HttpServletRequest;

/**
 * A page that asks to be trusted for a user. It has shown that it holds the key.
 *
 * @param user who is signed in
 * @param account the name of the page's own account, as the page gives it; empty if it has none
 * @param request for the site to judge by, such as by how long ago the user signed in
 */
public record Enrolment(
    String user, String publicKey, String account, HttpServletRequest request) {}
