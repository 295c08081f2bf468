package flinkudx.tool.trial;

import flinkudx.tool.guard.Watch;
import flinkudx.tool.model.Api;
import flinkudx.tool.model.Loader;
import flinkudx.tool.model.Signature;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.flink.table.functions.UserDefinedFunction;

/** A function as one class loader has it, with the calls to try. Each loader gets the same calls in the same order. */
public final class Subject {
    private static final int PAIRS = 20;

    public final Loader loader;
    /** The files that give job parameters. */
    public final List<Path> settings;

    public final UserDefinedFunction function;
    public final List<Signature> signatures;
    /** The smallest first: ordinary arguments, then one that is unusual, then two. */
    public final List<Call> calls = new ArrayList<>();

    public final class Call {
        public final Signature signature;
        public final List<Value> values;
        public final Conversion conversion;
        public final Method method;

        private Call(Signature signature, List<Value> values, Conversion conversion, Method method) {
            this.signature = signature;
            this.values = values;
            this.conversion = conversion;
            this.method = method;
        }

        /** Calls a method with these arguments, after the accumulator or the future if it takes one. */
        public Object invoke(Method target, Object instance, Object leading) {
            List<Object> given = new ArrayList<>(Collections.nCopies(Signature.leading(function.getClass()), leading));
            given.addAll(conversion.arguments(values));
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

        public String sql() {
            return sqlName + "(" + Value.sql(values) + ")";
        }
    }

    private final String sqlName;

    public Subject(Loader loader, String className, String sqlName, List<Path> settings) throws Exception {
        this.settings = settings;
        this.loader = loader.enter();
        this.sqlName = sqlName;
        Class<? extends UserDefinedFunction> type = loader.loadClass(className).asSubclass(UserDefinedFunction.class);
        function = Watch.call(
                "Creating it", Watch.SETUP_SECONDS, () -> type.getConstructor().newInstance());
        signatures = Signature.of(function, loader.types());
    }

    /** A copy of the function that is ready for calls, as a slot has it. */
    public UserDefinedFunction open() throws Exception {
        return new Instance(this).open().function;
    }

    /** Fills {@link #calls}. */
    public Subject withCalls() {
        for (Signature signature : signatures) {
            Method method = signature.method(function.getClass(), Signature.entry(function.getClass()));
            List<List<Value>> places = new ArrayList<>();
            signature.arguments.forEach(type -> places.add(Value.of(type.getLogicalType(), places.size())));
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
        return all;
    }
}
