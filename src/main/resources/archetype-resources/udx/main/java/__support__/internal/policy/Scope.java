// Managed by flink-udx-archetype: an upgrade replaces this file.
package __support__.internal.policy;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import org.apache.flink.table.functions.FunctionContext;

/** What all policies of one function share. They find it by the context that the function was opened with. */
public final class Scope {
    private static final Map<FunctionContext, Scope> OPEN = Collections.synchronizedMap(new WeakHashMap<>());

    public final Turn turn = new Turn();
    public final Secrets secrets = new Secrets();
    /** Null unless an outer policy calls the function. Its settings win over the job parameters. */
    volatile Map<String, String> handedOn;
    /** How long a call may take before Flink gives up, where that is known. */
    volatile long limit = Long.MAX_VALUE;

    public volatile boolean outerFallsBack;
    private volatile boolean hasPolicy;

    public static Scope of(FunctionContext context) {
        return OPEN.computeIfAbsent(context, absent -> new Scope());
    }

    /** An outer policy calls this before it opens the function. */
    public void handOn(Map<String, String> settings, long nanos) {
        handedOn = settings;
        limit = nanos;
        outerFallsBack = settings.getOrDefault("on-error", "").trim().equalsIgnoreCase("fallback");
    }

    /** Whether the function has made a policy of its own. */
    public boolean hasPolicy() {
        return hasPolicy;
    }

    public Parameters parameters(FunctionContext context, String service) {
        hasPolicy = true;
        String prefix = service + ".service.";
        UnaryOperator<String> given =
                name -> handedOn != null && handedOn.containsKey(name.replaceFirst(Parameters.FORM, ""))
                        ? handedOn.get(name)
                        : context.getJobParameter(prefix + name, null);
        return new Parameters(prefix, given, secrets);
    }
}
