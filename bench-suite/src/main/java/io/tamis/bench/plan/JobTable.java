package io.tamis.bench.plan;

import io.tamis.bench.plan.CandidateTable.Figure;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The smallest and the fastest variant for each common job, at the keys and the target of the advice. */
final class JobTable {
    private record Job(String words, boolean frozen, List<String> capabilities) {}

    private static final List<Job> JOBS = List.of(
            new Job("All keys are known in advance", true, List.of()),
            new Job("Keys are added", false, List.of()),
            new Job("Keys are added and removed", false, List.of(ContenderInfo.DELETE)),
            new Job("The set grows with no limit", false, List.of(ContenderInfo.GROW)),
            new Job("Old keys expire", false, List.of(ContenderInfo.EXPIRE)));

    private JobTable() {}

    static CandidateTable of(Advice advice, double target) {
        List<List<Figure>> rows = new ArrayList<>();
        List<Candidate> shown = new ArrayList<>();
        List<Time> times = new ArrayList<>();
        for (Job job : JOBS) {
            Needs needs = advice.question
                    .needs()
                    .withJob(job.capabilities(), job.frozen(), 0)
                    .withLoad(null, null, null, List.of(target));
            Question question = new Question(advice.question.keys(), null, needs, 1, 0.0, null);
            Ranking ranking = new Ranking(question, advice.ranking.field, advice.ranking.timings);
            if (ranking.candidates.isEmpty()) {
                continue;
            }
            List<Candidate> fastest = ranking.candidates.stream()
                    .filter(each -> each.lookup() != null)
                    .filter(each -> ranking.candidates.stream().noneMatch(other -> ranking.isFaster(other, each)))
                    .sorted(Comparator.comparingDouble(Candidate::lookupNanos))
                    .toList();
            List<Candidate> smallest = ranking.candidates.stream()
                    .filter(each -> ranking.candidates.stream()
                            .allMatch(other -> each.mostBits() <= other.mostBits() * (1 + Ranking.NEGLIGIBLE)))
                    .sorted(Comparator.comparingDouble(Candidate::mostBits))
                    .toList();
            List<Figure> row = new ArrayList<>(List.of(Figure.of(job.words())));
            for (List<Candidate> best : List.of(smallest, fastest)) {
                if (best.isEmpty()) {
                    row.addAll(List.of(Figure.of("no verdict"), Figure.of(""), CandidateTable.time(null, times)));
                    continue;
                }
                Candidate first = best.get(0);
                shown.add(first);
                row.add(Figure.of(Prose.list(best.stream().map(Candidate::name).toList(), "or")));
                row.add(Figure.of(Quantities.format(first.sizing().bits() / question.allKeys(), Units.BITS_PER_KEY)));
                row.add(CandidateTable.time(first.lookup(), times));
            }
            rows.add(row);
        }
        return new CandidateTable(
                List.of("Job", "Smallest", "Bits per key", "Lookup", "Fastest lookups", "Bits per key", "Lookup"),
                rows,
                rows.isEmpty()
                        ? ""
                        : "Where variants tie, the figures are those of the first. "
                                + CandidateTable.sources(advice, shown, times));
    }
}
