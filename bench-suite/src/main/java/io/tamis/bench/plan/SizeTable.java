package io.tamis.bench.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One variant's sizes, as points between which a page interpolates. Sizes rise in steps, both with the keys and with the
 * target, so the points are put wherever a straight line would be wrong. A grid that fine in both directions would be
 * huge. So the keys are followed closely at one target, and the targets at a few numbers of keys.
 *
 * @param byKeys at {@link #USUAL_TARGET}; straight in the keys
 * @param columnKeys the numbers of keys that have a column
 * @param columns the points by target; straight in the target's logarithm
 */
record SizeTable(List<List<Double>> byKeys, List<Double> columnKeys, List<List<List<Double>>> columns) {
    static final double USUAL_TARGET = 0.01;

    private static final List<Double> COLUMN_KEYS = List.of(1e3, 3e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9);
    private static final List<Double> FIRST_TARGETS = List.of(
            1e-15, 1e-13, 1e-11, 1e-9, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.125, 0.2, 0.25,
            0.35, 0.5);
    private static final List<Double> FIRST_KEYS = IntStream.rangeClosed(0, 21)
            .mapToObj(step -> Math.rint(Math.pow(10, step / 2.0)))
            .toList();

    /** A line may miss a size by this share, and by a block. */
    private static final double ERROR = 0.0025;

    private static final double BLOCK_BITS = 64;
    /** A step is located to this share of its keys or its target. */
    private static final double NARROWEST = 0.001;
    /** A line may hide steps unless the rate, or its share of the target, stays within this factor. */
    private static final double STEADY = 1.05;

    /** A size, at a number of keys or at a target. The sizing is null if the variant refuses. */
    private record Point(double at, @Nullable Sizing sizing) {
        double bits() {
            return sizing == null ? Double.NaN : sizing.mostBits();
        }

        /** Where it is and, unless it is refused, the bits and the rate. */
        List<Double> numbers() {
            return (sizing == null ? Stream.of(at) : Stream.of(at, bits(), sizing.fpr()))
                    .map(number -> Prose.rounded(number, 5))
                    .toList();
        }
    }

    /** Along the keys or along the target: how to size there, how a line runs, and into how many parts a stretch is cut. */
    private record Axis(DoubleFunction<Point> point, DoubleUnaryOperator scale, int parts) {
        List<List<Double>> follow(List<Double> first) {
            List<Point> points = new ArrayList<>(List.of(point.apply(first.get(0))));
            first.stream().skip(1).forEach(at -> reach(points, point.apply(at)));
            return corners(points).stream().map(Point::numbers).toList();
        }

        /** Drops the points that were needed only to find a step. */
        private List<Point> corners(List<Point> points) {
            List<Point> corners = new ArrayList<>(List.of(points.get(0)));
            int from = 0;
            for (int to = 2; to < points.size(); to++) {
                if (!areOnLine(points.get(from), points.subList(from + 1, to), points.get(to))) {
                    from = to - 1;
                    corners.add(points.get(from));
                }
            }
            corners.add(points.get(points.size() - 1));
            return corners;
        }

        private boolean areOnLine(Point from, List<Point> between, Point to) {
            return between.stream().allMatch(each -> isOnLine(from, each, to));
        }

        /** Adds the point, after as many others as it takes to get there from the last one. */
        private void reach(List<Point> points, Point to) {
            Point from = points.get(points.size() - 1);
            List<Point> between = to.at() < from.at() * (1 + NARROWEST)
                    ? List.of()
                    : IntStream.range(1, parts)
                            .mapToObj(part ->
                                    point.apply(from.at() * Math.pow(to.at() / from.at(), (double) part / parts)))
                            .filter(each -> from.at() < each.at() && each.at() < to.at())
                            .toList();
            if (!areOnLine(from, between, to)) {
                between.forEach(each -> reach(points, each));
                reach(points, to);
                return;
            }

            points.add(to);
        }

        private boolean isOnLine(Point from, Point point, Point to) {
            if (from.sizing() == null || point.sizing() == null || to.sizing() == null) {
                return from.sizing() == null && point.sizing() == null && to.sizing() == null;
            }
            double share = (scale.applyAsDouble(point.at()) - scale.applyAsDouble(from.at()))
                    / (scale.applyAsDouble(to.at()) - scale.applyAsDouble(from.at()));
            double line = from.bits() + share * (to.bits() - from.bits());
            List<Sizing> three = List.of(from.sizing(), point.sizing(), to.sizing());
            return Math.abs(line - point.bits()) <= ERROR * point.bits() + BLOCK_BITS
                    && (isSteady(three, Sizing::fpr) || isSteady(three, each -> each.fpr() / each.target()));
        }

        private static boolean isSteady(List<Sizing> sizings, ToDoubleFunction<Sizing> figure) {
            DoubleSummaryStatistics range = sizings.stream().mapToDouble(figure).summaryStatistics();
            return range.getMax() <= STEADY * range.getMin();
        }
    }

    /** The table for one filter that answers such questions, by their number of keys. */
    static SizeTable of(Sizer sizer, LongFunction<Question> question) {
        BiFunction<Double, Double, @Nullable Sizing> size = (keys, target) -> {
            try {
                return sizer.size(question.apply(Math.round(keys)), target, 1);
            } catch (RuntimeException | LinkageError refused) {
                return null;
            }
        };
        List<Double> columnKeys = COLUMN_KEYS.stream()
                .filter(keys -> question.apply(Math.round(keys)).mostKeys() <= Collections.max(COLUMN_KEYS))
                .toList();
        return new SizeTable(
                new Axis(keys -> new Point(Math.rint(keys), size.apply(keys, USUAL_TARGET)), keys -> keys, 5)
                        .follow(FIRST_KEYS),
                columnKeys,
                columnKeys.stream()
                        .map(keys -> new Axis(target -> new Point(target, size.apply(keys, target)), Math::log, 2)
                                .follow(FIRST_TARGETS))
                        .toList());
    }
}
