package leafveil.records.history;

/** A disease, pest or disorder of one crop. */
public record Ailment(String crop, String label) {}
