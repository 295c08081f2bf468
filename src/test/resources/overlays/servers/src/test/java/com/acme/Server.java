package com.acme;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A real server on 127.0.0.1. In Redis and PostgreSQL, the ids 1 to 3,000 have the names name-1 and so on. */
abstract class Server implements AutoCloseable {
    final Path folder = Files.createTempDirectory("server");
    final int port;
    private Process process;

    Server() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            port = free.getLocalPort();
        }
    }

    abstract List<String> command();

    /** Runs one command in the server's own client. */
    abstract String ask(String... command) throws Exception;

    abstract boolean answers() throws Exception;

    final void start() throws Exception {
        process = new ProcessBuilder(command())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        for (int i = 0; !answers(); i++) {
            if (i == 600 || !process.isAlive()) {
                throw new AssertionError("The server did not start: " + Files.readString(folder.resolve("log")));
            }
            Thread.sleep(100);
        }
    }

    /** Signals the server's process and its children. */
    final void signal(String name) throws Exception {
        List<String> command = new ArrayList<>(List.of("kill", "-" + name));
        Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .forEach(each -> command.add(String.valueOf(each.pid())));
        run(command);
    }

    /** Each server takes its signal as a clean and quick stop. */
    final void stop() throws Exception {
        signal("CONT");
        run(List.of("kill", this instanceof OAuth2 ? "-TERM" : "-INT", String.valueOf(process.pid())));
        process.waitFor();
    }

    @Override
    public final void close() throws Exception {
        stop();
        run(List.of("rm", "-r", folder.toString()));
    }

    final String run(List<String> command) throws Exception {
        Process client = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        client.waitFor();
        return output.trim();
    }

    static List<String> words(String start, String... rest) {
        List<String> words = new ArrayList<>(Arrays.asList(start.split(" ")));
        words.addAll(Arrays.asList(rest));
        return words;
    }

    /** Its issuer named brief gives tokens that last for 3 s. */
    static final class OAuth2 extends Server {
        OAuth2() throws IOException {}

        @Override
        List<String> command() {
            return words(
                    "env SERVER_HOSTNAME=127.0.0.1 SERVER_PORT=" + port,
                    "JSON_CONFIG={\"httpServer\": \"NettyWrapper\", \"tokenCallbacks\": [{\"issuerId\": \"brief\", \"tokenExpiry\": 3, \"requestMappings\": []}]}",
                    System.getProperty("java.home") + "/bin/java",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getenv("OAUTH2_CLASS_PATH"),
                    "no.nav.security.mock.oauth2.StandaloneMockOAuth2ServerKt");
        }

        @Override
        String ask(String... path) throws IOException {
            try (InputStream in =
                    URI.create("http://127.0.0.1:" + port + path[0]).toURL().openStream()) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            }
        }

        @Override
        boolean answers() {
            try {
                return !ask("/isalive").isEmpty();
            } catch (IOException notYet) {
                return false;
            }
        }
    }

    static final class Redis extends Server {
        /** With this, Redis takes 10 ms to load each key, and meanwhile refuses commands. */
        volatile boolean loadsSlowly;

        Redis() throws Exception {
            start();
            ask("EVAL", "for i = 1, 3000 do redis.call('SET', i, 'name-' .. i) end", "0");
            ask("SAVE");
        }

        @Override
        List<String> command() {
            return words("redis-server --bind 127.0.0.1 --port " + port
                    + (loadsSlowly ? " --key-load-delay 10000 --loading-process-events-interval-bytes 1024" : ""));
        }

        @Override
        String ask(String... command) throws Exception {
            return run(words("redis-cli -h 127.0.0.1 -p " + port, command));
        }

        @Override
        boolean answers() throws Exception {
            return ask("PING").startsWith(loadsSlowly ? "LOADING" : "PONG");
        }
    }

    static final class Postgres extends Server {
        /** Where Debian puts the programs. */
        private final File bin = new File(new File("/usr/lib/postgresql").listFiles()[0], "bin");

        /** PostgreSQL refuses to run as root. */
        private final String owner = System.getProperty("user.name").equals("root")
                ? "setpriv --reuid=postgres --regid=postgres --clear-groups "
                : "";

        Postgres() throws Exception {
            if (!owner.isEmpty()) {
                run(words("chown postgres", folder.toString()));
            }
            run(words(owner + bin + "/initdb -D data -U shop -A trust -E UTF8 --no-sync"));
            start();
            ask("CREATE TABLE customers (id BIGINT PRIMARY KEY, name TEXT);"
                    + " INSERT INTO customers SELECT i, 'name-' || i FROM generate_series(1, 3000) i");
        }

        @Override
        List<String> command() {
            return words(owner + bin + "/postgres -D data -h 127.0.0.1 -p " + port, "-k", "");
        }

        @Override
        String ask(String... command) throws Exception {
            return run(words(bin + "/psql -XAt -h 127.0.0.1 -U shop -d postgres -p " + port + " -c", command));
        }

        @Override
        boolean answers() throws Exception {
            return ask("SELECT 1").equals("1");
        }
    }
}
