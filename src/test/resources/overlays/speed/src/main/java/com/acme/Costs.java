package com.acme;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.hc.client5.http.impl.classic.HttpClients;

/** Each kind of setup, done once and done for each row. Every function takes a text such as {"id":123456}. */
public final class Costs {
    private static final String ID = ".*\"id\":\\d{6}[,}].*";

    private Costs() {}

    public static class Nothing extends ScalarFunction {
        public Boolean eval(String text) {
            return text.isEmpty();
        }
    }

    public static class PatternOnce extends ScalarFunction {
        private static final Pattern PATTERN = Pattern.compile(ID);

        public Boolean eval(String text) {
            return PATTERN.matcher(text).matches();
        }
    }

    public static class PatternEachRow extends ScalarFunction {
        public Boolean eval(String text) {
            return Pattern.compile(ID).matcher(text).matches();
        }
    }

    public static class MapperOnce extends ScalarFunction {
        private static final ObjectMapper MAPPER = new ObjectMapper();

        public Boolean eval(String text) throws IOException {
            return MAPPER.readTree(text).has("id");
        }
    }

    public static class MapperEachRow extends ScalarFunction {
        public Boolean eval(String text) throws IOException {
            return new ObjectMapper().readTree(text).has("id");
        }
    }

    public static class FileOnce extends ScalarFunction {
        private transient Set<String> lines;

        @Override
        public void open(FunctionContext context) throws IOException {
            lines = new HashSet<>(Files.readAllLines(Paths.get("rows.jsonl")));
        }

        public Boolean eval(String text) {
            return lines.contains(text);
        }
    }

    public static class FileEachRow extends ScalarFunction {
        public Boolean eval(String text) throws IOException {
            return Files.readAllLines(Paths.get("rows.jsonl")).contains(text);
        }
    }

    public static class ClientEachRow extends ScalarFunction {
        public Boolean eval(String text) throws IOException {
            HttpClients.createDefault().close();
            return text.isEmpty();
        }
    }
}
