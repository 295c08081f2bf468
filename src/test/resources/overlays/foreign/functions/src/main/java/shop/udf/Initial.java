package shop.udf;

import org.apache.flink.table.functions.ScalarFunction;
import text.letters.Letters;

public class Initial extends ScalarFunction {
    public String eval(String name) {
        return Letters.first(name.trim());
    }
}
