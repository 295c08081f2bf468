// Managed by flink-udx-archetype: an upgrade replaces this file.
package __support__.internal;

import __support__.internal.http.HttpSettings;
import __support__.internal.policy.Parameters;
import __support__.internal.policy.PolicySettings;
import __support__.internal.policy.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For the build, which checks a job's settings with the code that will read them. */
public final class SettingsCheck {
    private SettingsCheck() {}

    /**
     * The problems of one service's settings, whose keys lack NAME.service. Each starts with its key. It reads no file
     * or variable, so it takes a value that is in one for sound.
     */
    public static List<String> problems(Map<String, String> settings) {
        Map<String, String> plain = new HashMap<>(settings);
        plain.entrySet()
                .removeIf(each -> each.getKey().matches(".*\\.(file|env)")
                        || each.getValue().contains("${"));
        Set<String> unseen = new HashSet<>();
        settings.keySet().stream().filter(key -> !plain.containsKey(key)).forEach(key -> unseen.add(name(key)));
        boolean http =
                settings.keySet().stream().anyMatch(key -> key.matches("(base-url|oauth2\\.|tls\\.|max-reply-size).*"));
        plain.putIfAbsent("base-url", http ? "" : "https://HOST/");
        Set<String> known = new TreeSet<>();
        Parameters given = new Parameters(
                "",
                key -> {
                    known.add(name(key));
                    return plain.get(key);
                },
                new Secrets());
        List<String> problems = new ArrayList<>();
        // Each wrong setting is replaced by a sound one, to find the next.
        for (boolean again = true; again; ) {
            try {
                new PolicySettings(given, 0, false);
                new HttpSettings(given);
                again = false;
            } catch (Parameters.Invalid e) {
                if (!unseen.contains(e.name)) {
                    problems.add(e.name + " " + e.problem + ".");
                }
                plain.remove(e.name + ".secret");
                again = !Objects.equals(plain.put(e.name, e.example), e.example) || !plain.containsKey(e.name);
            }
        }
        for (String key : new TreeSet<>(settings.keySet())) {
            known.stream()
                    .filter(ours -> !known.contains(name(key)) && !Collections.disjoint(slips(ours), slips(name(key))))
                    .findFirst()
                    .ifPresent(ours -> problems.add(key + " is no setting. Did you mean " + ours + "?"));
        }
        return problems;
    }

    private static String name(String key) {
        return key.replaceFirst(Parameters.FORM, "");
    }

    /** A name without its case and signs, and, unless it is short, without each of its letters in turn. */
    private static Set<String> slips(String name) {
        String bare = name.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "");
        return IntStream.rangeClosed(bare.length() < 5 ? bare.length() : 0, bare.length())
                .mapToObj(i -> bare.substring(0, i) + bare.substring(Math.min(i + 1, bare.length())))
                .collect(Collectors.toSet());
    }
}
