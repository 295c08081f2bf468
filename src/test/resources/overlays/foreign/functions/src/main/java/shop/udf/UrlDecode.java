package shop.udf;

import org.apache.flink.table.functions.ScalarFunction;

public class UrlDecode extends ScalarFunction {
    public String eval(String text) {
        return text == null ? null : text.replace("%20", " ");
    }
}
