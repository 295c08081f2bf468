package flinkudx.tool.trial;

import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Api;
import flinkudx.tool.model.Causes;
import flinkudx.tool.model.Loader;
import flinkudx.tool.model.Members;
import flinkudx.tool.model.Signature;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.InstantiationUtil;

/** A function as one class loader has it, with the calls to try. Each loader gets the same calls in the same order. */
public final class Subject {
    private static final int PAIRS = 20;
    private static final int NULL_PLACES = 4;

    public final Loader loader;
    /** The files that give job parameters. */
    public final List<Path> settings;

    public final UserDefinedFunction function;
    public final List<Signature> signatures;
    /** The smallest first: ordinary arguments, then one that is unusual, then several. */
    public final List<Call> calls = new ArrayList<>();

    public final class Call {
        public final Signature signature;
        public final List<Value> values;
        public final Conversion conversion;
        public final Method method;

        /** Among {@link #calls}. */
        final int place = calls.size();

        private final String sql;

        private Call(Signature signature, List<Value> values, Conversion conversion, Method method) {
            sql = sqlName + "(" + Value.sql(values) + ")";
            this.signature = signature;
            this.values = values;
            this.conversion = conversion;
            this.method = method;
        }

        /** Calls a method with these arguments, after the accumulator or the future if it takes one. */
        public Object invoke(Method target, Object instance, Object leading) {
            return invoke(target, instance, leading, arguments());
        }

        Object invoke(Method target, Object instance, Object leading, List<Object> arguments) {
            List<Object> given = new ArrayList<>(Collections.nCopies(leadingCount, leading));
            given.addAll(arguments);
            if (target.isVarArgs()) {
                int last = target.getParameterCount() - 1;
                Object rest =
                        Array.newInstance(target.getParameterTypes()[last].getComponentType(), given.size() - last);
                for (int i = 0; given.size() > last; i++) {
                    Array.set(rest, i, given.remove(last));
                }
                given.add(rest);
            }
            return Api.invoke(target, instance, given.toArray());
        }

        /** New objects each time. What a POJO's constructor or setter throws counts as the call's failure. */
        List<Object> arguments() {
            try {
                return conversion.arguments(values);
            } catch (RuntimeException e) {
                throw Arrays.stream(Causes.root(e).getStackTrace())
                                .anyMatch(frame ->
                                        loader.findResource(frame.getClassName().replace('.', '/') + ".class") != null)
                        ? new CompletionException(e)
                        : e;
            }
        }

        boolean hasNull() {
            return values.stream().anyMatch(Value::hasNull);
        }

        public String sql() {
            return sql;
        }
    }

    final String sqlName;
    private final int leadingCount;

    public Subject(Loader loader, String className, String sqlName, List<Path> settings) throws Exception {
        this(loader, className, sqlName, settings, false);
    }

    /** Has a signature for each of many types, where the function leaves an argument's type open. */
    static Subject withEveryGuess(Loader loader, String className, String sqlName, List<Path> settings)
            throws Exception {
        return new Subject(loader, className, sqlName, settings, true);
    }

    private Subject(Loader loader, String className, String sqlName, List<Path> settings, boolean everyGuess)
            throws Exception {
        this.settings = settings;
        this.loader = loader.enter();
        this.sqlName = sqlName;
        Class<? extends UserDefinedFunction> type = loader.loadClass(className).asSubclass(UserDefinedFunction.class);
        leadingCount = Signature.leading(type);
        function = Watch.call(
                "Creating it", Watch.SETUP_SECONDS, () -> type.getConstructor().newInstance());
        signatures = everyGuess
                ? Signature.withEveryGuess(function, loader.types())
                : Signature.of(function, loader.types());
        if (!signatures.isEmpty() && !Members.methods(type, "getTypeInference").isEmpty()) {
            settle();
        }
    }

    /**
     * Flink sends the workers the very instance that inferred a call's types, with whatever that left in its fields.
     * So this keeps the signatures that leave the same as the first, and lets the function infer that one last.
     */
    private void settle() throws IOException {
        byte[] first = stateAfter(signatures.get(0));
        for (Signature other : new ArrayList<>(signatures.subList(1, signatures.size()))) {
            if (!Arrays.equals(first, stateAfter(other))) {
                signatures.remove(other);
            }
        }
        stateAfter(signatures.get(0));
    }

    private byte[] stateAfter(Signature signature) throws IOException {
        Signature.taking(function, loader.types(), signature.arguments);
        return InstantiationUtil.serializeObject(function);
    }

    Copy copy() throws Exception {
        return new Copy(function, loader, settings);
    }

    /** A copy of the function that is ready for calls, as a slot has it. */
    public UserDefinedFunction open() throws Exception {
        return copy().open().function;
    }

    /** Fills {@link #calls}. */
    public Subject withCalls() {
        return withCalls(Constants.NONE);
    }

    Subject withCalls(Constants constants) {
        if (!calls.isEmpty()) {
            return this;
        }
        for (Signature signature : signatures) {
            Method method = signature.method(function.getClass(), Signature.entry(function.getClass()));
            List<List<Value>> places = new ArrayList<>();
            signature.arguments.forEach(type -> places.add(Value.of(type.getLogicalType(), places.size(), constants)));
            if (method != null && places.stream().noneMatch(List::isEmpty)) {
                Conversion conversion = new Conversion(signature, loader);
                choose(places).forEach(values -> calls.add(new Call(signature, values, conversion, method)));
            }
        }
        return this;
    }

    private static Collection<List<Value>> choose(List<List<Value>> places) {
        List<List<Value>> singles = Value.varyEach(places);
        Set<List<Value>> all = new LinkedHashSet<>(singles);
        Random random = new Random(1);
        for (int pair = 0; places.size() > 1 && pair < PAIRS; pair++) {
            List<Value> values = new ArrayList<>(singles.get(random.nextInt(singles.size())));
            int place = random.nextInt(places.size());
            values.set(
                    place,
                    places.get(place).get(random.nextInt(places.get(place).size())));
            all.add(values);
        }
        // Some paths need a number or JSON in every text, or equal arguments, and only then meet a NULL.
        for (int choice = 2, most = places.stream().mapToInt(List::size).max().orElse(0);
                places.size() > 1 && choice < most;
                choice++) {
            int wanted = choice;
            List<Value> even = places.stream()
                    .map(values -> values.get(wanted < values.size() ? wanted : 0))
                    .collect(Collectors.toList());
            all.add(even);
            for (int place = 0; place < Math.min(places.size(), NULL_PLACES); place++) {
                if (places.get(place).contains(Value.NULL)) {
                    List<Value> values = new ArrayList<>(even);
                    values.set(place, Value.NULL);
                    all.add(values);
                }
            }
        }
        return all;
    }
}
