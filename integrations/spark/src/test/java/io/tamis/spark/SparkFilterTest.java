package io.tamis.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsSpark
class SparkFilterTest {
    private static final int KEYS = 3000;
    private static final FilterSpec SPEC = FilterSpec.of(KEYS, 0.01).withHasher(KeyHasher.fast());
    private static final Column ID = col("id");

    private final SparkSession spark = Sessions.local();

    @TempDir
    Path folder;

    static Stream<String> variants() {
        return Filters.providers().stream().map(FilterProvider::name);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyVariantFindsEveryKeyOfAColumnWithRepeats(String variant) {
        try (SparkFilter filter = SparkFilter.build(Sessions.repeated(KEYS), ID, variant, SPEC)) {
            assertThat(LongStream.range(0, KEYS)).allMatch(key -> filter.view().mightContain(key));
            assertThat(LongStream.range(KEYS, KEYS + 100_000).filter(filter.view()::mightContain))
                    .hasSizeLessThan(1400);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bloom", "fuse"})
    void theKeyFormHoldsInEveryJobAndInJava(String variant) throws IOException {
        FilterSpec folding = SPEC.withKeyForm(KeyForm.NONE.ignoringCase());
        Dataset<Row> built =
                spark.range(100).select(expr("concat('Stra\u00dfe ', id)").as("id"));
        Dataset<Row> asked =
                spark.range(100).select(expr("concat('STRASSE ', id)").as("id"));
        String file = folder.resolve("keys.tamis").toString();
        String shards = folder.resolve("shards").toString();

        SparkFilter.build(built, ID, variant, folding).save(file);
        ShardedFilter.build(built, ID, variant, folding, 2, shards);

        assertThat(asked.filter(SparkFilter.load(spark, file).mightContain(ID)).count())
                .isEqualTo(100);
        assertThat(ShardedFilter.open(spark, shards).mightContain(asked, ID).count())
                .isEqualTo(100);
        assertThat(FilterFiles.load(Path.of(file)).mightContain("strasse 7")).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterFiles.load(Path.of(file)).mightContain(7));
    }

    @Test
    void aDeletableFilterHoldsOneCopyOfEachKey() throws IOException {
        Path file = folder.resolve("keys.tamis");
        SparkFilter.build(Sessions.repeated(KEYS), ID, "cuckoo", SPEC).save(file.toString());

        DeletableFilter filter = FilterFiles.load(file, DeletableFilter.class);
        assertThat(LongStream.range(0, KEYS)).allMatch(key -> filter.remove(key));
        assertThat(filter.stats().keys()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "id | long",
                "cast(id AS smallint) | int",
                "concat('clé ', id) | string",
                "cast(concat('clé ', id) AS binary) | binary"
            })
    void savedFileHasTheKeyTypeAndAnswersAsSparkDoes(String expression, String keyType) throws IOException {
        Path file = folder.resolve("with space.tamis");
        Column key = expr(expression);
        SparkFilter built = SparkFilter.build(spark.range(0, KEYS, 1, 2), key, "bloom", SPEC);
        built.save(file.toString());

        assertThat(FilterFiles.header(file).keyType()).contains(keyType);
        FilterView saved = FilterFiles.reader().keyType(keyType).load(file);
        List<Long> found = LongStream.range(0, 3 * KEYS)
                .filter(id -> switch (keyType) {
                    case "long" -> saved.mightContain(id);
                    case "int" -> saved.mightContainHash(saved.hasher().hashInt((int) id));
                    default -> saved.mightContain(("clé " + id).getBytes(UTF_8));
                })
                .boxed()
                .toList();
        assertThat(found.subList(0, KEYS))
                .isEqualTo(LongStream.range(0, KEYS).boxed().toList());
        assertThat(spark.range(0, 3 * KEYS, 1, 2).where(built.mightContain(key)).collectAsList())
                .isEqualTo(found);
    }

    @Test
    void nullIsAbsentEvenFromAFilterThatReportsEveryKey() {
        SparkFilter full = SparkFilter.build(Sessions.repeated(KEYS), ID, "bloom", SPEC.withKeys(1));

        List<Row> absent = Sessions.repeated(2 * KEYS)
                .where(not(full.mightContain(ID)))
                .where(not(full.mightContain(lit(null))))
                .collectAsList();

        assertThat(absent).singleElement().matches(row -> row.isNullAt(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1L AS id WHERE false", "SELECT cast(null AS bigint) AS id"})
    void noKeysGiveAnEmptyFilter(String query) {
        assertThat(SparkFilter.build(spark.sql(query), ID, "bloom", SPEC)
                        .view()
                        .stats()
                        .expectedFpr())
                .isLessThan(1e-15);
    }

    @Test
    void wrongTypesAreRefusedByName() {
        Dataset<Row> data = spark.sql("SELECT 1L id, 'a' name, 1.5D price, 'a' COLLATE UTF8_LCASE folded");
        SparkFilter ids = SparkFilter.build(data, ID, "bloom", SPEC);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparkFilter.build(data, col("price"), "bloom", SPEC))
                .withMessageContainingAll("price", "DOUBLE", "BIGINT");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparkFilter.build(data, col("folded"), "bloom", SPEC))
                .withMessageContainingAll("folded", "UTF8_LCASE");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparkFilter.build(data, col("*"), "bloom", SPEC))
                .withMessageContaining("one column");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> data.where(ids.mightContain(col("name"))))
                .withMessageContainingAll("name", "STRING", "\"long\"");
    }

    @Test
    void specsThatNoTaskCouldUseAreRefusedOnTheDriver() {
        KeyHasher otherSecret = KeyHasher.keyed(new byte[16]);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparkFilter.build(spark.range(1), ID, "bloom", SPEC.withHasher(otherSecret)))
                .withMessageContaining("wrong secret");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> SparkFilter.build(spark.range(1), ID, "bloom", SPEC.withHasher(KeyHasher.external("x"))))
                .withMessageContaining("cannot hash a column");
    }

    @Test
    void tooManyKeysFailWithTheFiltersOwnMessage() {
        assertThatThrownBy(() -> SparkFilter.build(spark.range(0, KEYS, 1, 1), ID, "cuckoo", SPEC.withKeys(100)))
                .hasMessageContainingAll("FilterFullException", "cuckoo");
    }

    @Test
    void aKeyedFileFromOutsideSparkIsProbedEvenAfterClose() throws IOException {
        MembershipFilter local = Filters.create("blocked", SPEC.withHasher(KeyHasher.keyed(Sessions.secret())));
        local.addAll(new long[] {3, 5});
        Path file = folder.resolve("local.tamis");
        FilterFiles.save(local, file);

        SparkFilter loaded = SparkFilter.load(spark, file.toString());
        Dataset<Long> found = spark.range(0, 10, 1, 1).where(loaded.mightContain(ID));
        loaded.close();

        assertThat(found.collectAsList()).containsExactly(3L, 5L);
        assertThatThrownBy(() -> spark.range(10).where(loaded.mightContain(ID.cast("int"))))
                .hasMessageContainingAll("records no key type", "BIGINT");
    }

    @Test
    void saveReplacesAFileOnAHadoopFileSystemAndDamageIsRefused() throws IOException {
        spark.sparkContext()
                .hadoopConfiguration()
                .set(
                        "fs.viewfs.mounttable.default.link./filters",
                        folder.toUri().toString());
        String path = "viewfs:///filters/keys.tamis";
        SparkFilter.build(spark.range(1, 2, 1, 1), ID, "bloom", SPEC).save(path);
        SparkFilter.build(spark.range(2, 3, 1, 1), ID, "bloom", SPEC).save(path);

        FilterView second = SparkFilter.load(spark, path).view();
        assertThat(LongStream.range(0, 4).filter(second::mightContain)).containsExactly(2L);

        byte[] bytes = Files.readAllBytes(folder.resolve("keys.tamis"));
        bytes[bytes.length / 2] ^= 1;
        Path damaged = Files.write(folder.resolve("damaged.tamis"), bytes);
        assertThatIOException()
                .isThrownBy(() -> SparkFilter.load(spark, damaged.toString()))
                .isInstanceOf(DamagedFilterException.class)
                .withMessageContaining("damaged.tamis");
    }
}
