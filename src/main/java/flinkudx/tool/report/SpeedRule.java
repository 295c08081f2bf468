package flinkudx.tool.report;

/** The rules for what a call costs. */
public final class SpeedRule {
    private SpeedRule() {}
}
