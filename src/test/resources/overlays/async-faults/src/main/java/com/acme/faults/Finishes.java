package com.acme.faults;

import org.apache.flink.table.functions.TableFunction;

/** Sound: Flink still takes rows in finish, which older versions lack. */
public class Finishes extends TableFunction<Long> {
    private long count;

    public void eval(String s) {
        count++;
    }

    @Override
    public void finish() {
        collect(count);
        count = 0;
    }

    @Override
    public void close() {
        if (count > 0) {
            collect(count);
        }
    }
}
