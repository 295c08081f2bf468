package flinkudx.tool.run;

import java.io.OutputStream;
import java.io.PrintStream;

/** Takes what the worker prints. Each step may print only so much, so that the later ones are still heard. */
final class BoundedLog extends OutputStream {
    private static final int MOST_BYTES = 64 << 10;

    private final PrintStream log = System.out;
    private int left = MOST_BYTES;

    BoundedLog() {
        PrintStream bounded = new PrintStream(this, true);
        System.setOut(bounded);
        System.setErr(bounded);
    }

    synchronized void renew() {
        left = MOST_BYTES;
    }

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int length) {
        if (left > 0) {
            log.write(bytes, start, Math.min(length, left));
            left -= length;
            log.print(left > 0 ? "" : "\n(The rest of this step's output is left out.)\n");
            log.flush();
        }
    }
}
