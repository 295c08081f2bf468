// Managed by flink-udx-archetype: an upgrade replaces this file.
package __support__;

import __support__.internal.http.Response;
import __support__.internal.policy.Failure;
import java.util.List;
import java.util.function.Supplier;

/** The service's answer to one request. */
public final class Reply {
    private final Response response;

    Reply(Response response) {
        this.response = response;
    }

    public int status() {
        response.statusRead = true;
        return response.status();
    }

    /** Fails the call on any other status. */
    public Reply expect(int status) {
        if (response.status() != status) {
            throw new ServiceException(response.failure());
        }
        return this;
    }

    /** The first header of this name, in any case, or null. */
    public String header(String name) {
        return response.header(name);
    }

    /** Every header of this name. */
    public List<String> headers(String name) {
        return response.headers(name);
    }

    /** The body, unpacked if it came as gzip or deflate. */
    public byte[] bytes() {
        return read(response::bytes);
    }

    /** The body as text, in the charset that its byte-order mark or its Content-Type names, or else in UTF-8. */
    public String text() {
        return read(response::text);
    }

    private static <T> T read(Supplier<T> body) {
        try {
            return body.get();
        } catch (Failure e) {
            throw new ServiceException(e);
        }
    }
}
