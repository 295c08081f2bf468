package shop.udf;

import org.apache.flink.api.java.utils.ParameterTool;
import org.apache.flink.table.functions.ScalarFunction;

/** No trial reaches the class that Flink 2 has moved. */
public class Option extends ScalarFunction {
    public String eval(String line) {
        return hasOptions(line) ? ParameterTool.fromArgs(line.split(" ")).get("name") : null;
    }

    private static boolean hasOptions(String line) {
        return line != null && line.matches("(-{2}name \\w+)+");
    }
}
