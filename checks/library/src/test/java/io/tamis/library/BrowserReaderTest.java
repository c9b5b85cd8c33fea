package io.tamis.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.UpdateBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The module in examples/browser gives Java's answer to every lookup, on files that Java has just made. The hash secrets are
 * random, as the module requires, and no check depends on them.
 */
class BrowserReaderTest {
    /** Letters that change their length or depend on their neighbours when they are folded, and what parts words. */
    private static final int[] AWKWARD = ("ΣΣΣσςΑαΐᾼᾳaZİıßẞŉǅǰﬃſKÅÅéᎠꭰẛ𐐀𐐨ʰⅠⒶª가가漢カ7٣½ .-_'\",:’$#%·‧।"
                    + "\u0301\u0307\u0323\u0345\u00ad\u200d\ufeff\ufffd😀\ud800")
            .codePoints()
            .toArray();

    private static final List<String> NUMBERS = List.of(
            "",
            "0",
            "-0.00",
            "1.50",
            "+01.5",
            " 15e-1 ",
            "1.5E3",
            "1500",
            "-.05",
            "5.",
            "0e5000",
            "1e1000",
            "1e1001",
            "1e-1000",
            "10e-1002",
            ".",
            "1,5",
            "e5",
            "a  ");

    private BrowserScript script;

    @BeforeEach
    void start(@TempDir Path folder) {
        script = new BrowserScript(folder);
    }

    private static String[] names(int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(i -> "x".repeat(i % 19) + i + ".example")
                .toArray(String[]::new);
    }

    private static FilterView built(FilterSpec spec, String[] keys, String[] exceptions) {
        ExceptingBuilder builder = Filters.builder("ribbon", spec, ExceptingBuilder.class);
        builder.addAll(keys);
        builder.exceptions().addAll(exceptions);
        return builder.build();
    }

    private byte[] diff(String[] old, String[] list, String[] exceptions) {
        UpdateBuilder diff = Filters.diff(script.filter());
        diff.oldKeys().addAll(old);
        diff.newKeys().addAll(list);
        diff.exceptions().addAll(exceptions);
        return diff.build();
    }

    private void askAll(String[] keys) {
        Arrays.stream(keys).forEach(script::ask);
    }

    @Test
    void itAnswersAlikeForEveryKindOfTable() throws Exception {
        for (double fpr : new double[] {0.3, 0.01, 3e-10, ExceptingBuilder.ANY_FPR}) {
            for (int[] sizes : new int[][] {{0, 0}, {0, 5}, {1, 0}, {3_000, 0}, {1_000, 100}, {100, 1_500}}) {
                script.open(built(FilterSpec.of(10, fpr), names(0, sizes[0]), names(sizes[0], sizes[1])));
                askAll(names(0, sizes[0] + sizes[1] + 200));
            }
        }
        script.assertNodeAgrees();
    }

    @Test
    void itAppliesUpdatesToPlainAndToPatchedFiles() throws Exception {
        script.open(built(FilterSpec.of(10, 0.2).withKeyForm(KeyForm.NONE.ignoringCase()), names(0, 500), names(0, 0)));
        for (int day = 1; day <= 6; day++) {
            script.patch(diff(names(50 * day - 50, 500), names(50 * day, 500), names(1_000, 500)));
            askAll(names(0, 2_000));
            if (day == 3) {
                script.open(script.filter());
            }
        }
        script.assertNodeAgrees();
    }

    @Test
    void itRefusesWhatItCannotTrustAndKeepsItsFilter() throws Exception {
        String[] none = {};
        FilterSpec spec = FilterSpec.of(10, 0.01);
        FilterView monday = built(spec, names(0, 50), none);
        script.open(monday);
        byte[] first = diff(names(0, 50), names(5, 50), none);
        script.patch(first);
        script.refuses("patch", first, "applied already");
        byte[] second = diff(names(5, 50), names(10, 50), none);
        script.open(built(spec.withHasher(KeyHasher.random()), names(0, 50), none));
        script.refuses("patch", first, "another filter");
        script.open(monday);
        script.refuses("patch", second, "needs update 1");

        byte[] file = FilterFiles.toBytes(monday);
        script.refuses("patch", file, "not a Tamis update");
        script.refuses("open", first, "not a Tamis filter");
        script.refuses("open", FilterFiles.toBytes(Filters.create("bloom", spec)), "--variant ribbon");
        script.refuses(
                "open", FilterFiles.toBytes(built(spec.withHasher(KeyHasher.fast()), none, none)), "default hasher");
        refusesAnyDamage("open", file);
        refusesAnyDamage("patch", first);
        askAll(names(0, 100));
        script.assertNodeAgrees();
    }

    private void refusesAnyDamage(String call, byte[] file) throws IOException {
        for (int at = 0; at < file.length; at++) {
            byte[] changed = file.clone();
            changed[at] ^= (byte) (1 << (at % 8));
            script.refuses(call, changed, at < 8 ? "not a Tamis" : "damaged");
            script.refuses(call, Arrays.copyOf(file, at), at < 16 ? "not a Tamis" : "damaged");
        }
    }

    @Test
    void itFoldsAndNormalizesAwkwardLettersAsJavaDoes() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        List<String> keys =
                new ArrayList<>(List.of("ΟΔΟΣ-ΑΘΗΝΑΣ.gr", "ΟΔΟΣ1Α", "Α1Σ", "Straße", "İstanbul", "A\u2c2f"));
        while (keys.size() < Integer.getInteger("tamis.browser.keys", 3_000)) {
            int[] letters = random.ints(random.nextInt(1, 7), 0, AWKWARD.length)
                    .map(i -> AWKWARD[i])
                    .toArray();
            keys.add(new String(letters, 0, letters.length));
        }
        KeyForm text = KeyForm.of("string");
        for (KeyForm form : List.of(
                text, text.ignoringCase(), text.withNfc(), text.ignoringCase().withNfc())) {
            script.open(built(FilterSpec.of(10, 1e-9).withKeyForm(form), keys.toArray(String[]::new), new String[0]));
            for (String key : keys) {
                script.ask(key);
                script.ask(key.toUpperCase(Locale.ROOT).getBytes(UTF_8));
            }
        }
        script.assertNodeAgrees();
    }

    @Test
    void itTakesAndRefusesTheKindsOfKeysThatJavaDoes() throws Exception {
        byte[] notText = {'A', (byte) 0xff};
        for (String type : List.of(
                "own", "string", "binary", "char", "decimal", "long", "timestamp", "timestamp_ntz", "int", "date")) {
            FilterSpec spec =
                    FilterSpec.of(10, 1e-9).withKeyForm(KeyForm.of(type).ignoringCase());
            FilterBuilder builder = Filters.builder("ribbon", spec);
            builder.add(notText);
            addIfTaken(() -> builder.add(-42));
            addIfTaken(() -> builder.add(Long.MIN_VALUE));
            addIfTaken(() -> builder.add(-42, KeyEncoder.ints()));
            NUMBERS.forEach(number -> addIfTaken(() -> builder.add(number)));
            script.open(builder.build());

            script.ask(notText);
            script.ask(Long.MIN_VALUE);
            script.askNumber(-42, type.equals("int") || type.equals("date"));
            NUMBERS.forEach(script::ask);
            script.ask("A".getBytes(UTF_8));
        }
        script.assertNodeAgrees();
    }

    private static void addIfTaken(Runnable add) {
        try {
            add.run();
        } catch (IllegalArgumentException wrongKind) {
            // The lookup of this key is then refused too.
        }
    }
}
