package text.letters;

public final class Letters {
    private Letters() {}

    public static String first(String text) {
        return text.isEmpty() ? text : text.substring(0, 1);
    }
}
