package flinkudx.tool.rows;

/** What is wrong with a file, and where. */
final class BadLine extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadLine(int line, String cause) {
        super("line " + line + ": " + cause.split("\\R")[0]);
    }
}
