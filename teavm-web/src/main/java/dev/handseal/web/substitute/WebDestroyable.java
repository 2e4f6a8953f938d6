package dev.handseal.web.substitute;

/** Bouncy Castle's keys implement this, and TeaVM's class library lacks it. */
public interface WebDestroyable {}
