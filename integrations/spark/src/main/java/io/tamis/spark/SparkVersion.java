package io.tamis.spark;

import java.lang.module.ModuleDescriptor.Version;

/** Refuses an old Spark at the first call, where it would fail with a linkage error after a job had run. */
enum SparkVersion {
    ANY_CALL("4.0", "tamis-spark"),
    PROBING_SHARDS("4.1", "probing a ShardedFilter");

    private final String least;
    private final String what;

    SparkVersion(String least, String what) {
        this.least = least;
        this.what = what;
    }

    void require() {
        require(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    }

    void require(String running) {
        // Without what a preview or a vendor appends.
        if (Version.parse(running.split("-", 2)[0]).compareTo(Version.parse(least)) < 0) {
            throw new IllegalStateException(
                    what + " needs Spark " + least + " or later, and this is Spark " + running + ".");
        }
    }
}
