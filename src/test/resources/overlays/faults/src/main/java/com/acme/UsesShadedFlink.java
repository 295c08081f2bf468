package com.acme;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/** A helper that borrows Flink's private copy of a library. */
final class UsesShadedFlink {
    static final ObjectMapper MAPPER = new ObjectMapper() {};
}
