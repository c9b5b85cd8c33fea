package io.tamis.bench.report;

import io.tamis.bench.lab.rules.RulesOfThumb;
import io.tamis.bench.plan.Released;
import io.tamis.bench.results.Results;

final class Reports {
    private Reports() {}

    static Report of(Results results) {
        return new Report(results, Released.PLANNER, RulesOfThumb.judge(results));
    }
}
