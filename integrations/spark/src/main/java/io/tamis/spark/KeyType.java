package io.tamis.spark;

import io.tamis.spi.KeyHasher;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * How a column's values become keys, such that values that a join calls equal are one key. The labels go into files,
 * where the {@code tamis} command reads them.
 */
enum KeyType {
    STRING,
    /** Text without its trailing spaces, since a join pads the shorter of two {@code CHAR} columns. */
    CHAR,
    BINARY,
    LONG,
    INT,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    /** The number's shortest text without an exponent, which is the same at every scale. */
    DECIMAL;

    private static final Map<DataType, KeyType> OF_PLAIN_TYPES = Map.of(
            DataTypes.BinaryType, BINARY,
            DataTypes.LongType, LONG,
            DataTypes.IntegerType, INT,
            DataTypes.ShortType, INT,
            DataTypes.ByteType, INT,
            DataTypes.DateType, DATE,
            DataTypes.TimestampType, TIMESTAMP,
            DataTypes.TimestampNTZType, TIMESTAMP_NTZ);

    /** Describes an argument of a SQL function as a column. */
    static StructField column(Expression key) {
        Metadata metadata = key instanceof NamedExpression named ? named.metadata() : Metadata.empty();
        return new StructField(key.sql(), key.dataType(), true, metadata);
    }

    /** Returns the key type of a column, or refuses the column. */
    static KeyType of(StructField column) {
        // Spark presents a CHAR column as STRING, and keeps the declared type in the metadata.
        boolean padded = column.dataType() instanceof CharType
                || CharVarcharUtils.getRawType(column.metadata()).exists(CharType.class::isInstance);
        KeyType type = of(column.name(), column.dataType());
        return type == STRING && padded ? CHAR : type;
    }

    private static KeyType of(String column, DataType type) {
        if (type instanceof StringType string) {
            if (!string.isUTF8BinaryCollation()) {
                throw new IllegalArgumentException("the key column " + column + " is " + type.sql()
                        + ", but a filter compares bytes and would miss keys that this collation calls equal."
                        + " Normalize the text, and collate it as UTF8_BINARY.");
            }
            return STRING;
        }
        KeyType known = type instanceof DecimalType ? DECIMAL : OF_PLAIN_TYPES.get(type);
        if (known != null) {
            return known;
        }
        throw new IllegalArgumentException("the key column " + column + " is " + type.sql() + ", and a key must be"
                + " STRING, CHAR, BINARY, BIGINT, INT, SMALLINT, TINYINT, DECIMAL, DATE, TIMESTAMP or TIMESTAMP_NTZ."
                + " Convert it to one of these, so that equal values stay equal. A cast to STRING may not do that.");
    }

    /**
     * Returns the key type by which a column probes a filter, or refuses the column. Text is hashed as the filter's text
     * was, with or without its trailing spaces.
     *
     * @param built the label in the filter's file; if it is empty, any key type but one of four bytes passes
     */
    static KeyType toProbe(String built, String column, DataType type) {
        if (type instanceof NullType) {
            return BINARY; // it has no values to hash
        }
        KeyType probing = of(column, type);
        if (probing == STRING && built.equals(CHAR.label())) {
            return CHAR;
        }
        if (built.isEmpty() && (probing == INT || probing == DATE)) {
            throw new IllegalArgumentException("the filter's file records no key type, and the column " + column
                    + " is "
                    + type.sql() + ", whose keys have four bytes. Java's add(int) and add(long) make keys of eight: for"
                    + " those, cast the column to BIGINT. If the keys do have four, save the filter with"
                    + " FilterFiles.writer().keyType(\"" + probing.label() + "\").");
        }
        if (!built.isEmpty() && !built.equals(probing.label()) && !(probing == BINARY && built.equals("bytes"))) {
            throw new IllegalArgumentException("the filter was built from keys of type \"" + built
                    + "\", but the column " + column + " is " + type.sql() + " (\"" + probing.label()
                    + "\"), so present keys would not be found. Cast the column to the filter's type, or build the"
                    + " filter from a column of this type.");
        }
        return probing;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Tells whether Spark holds the values as integers: days for a date, and microseconds for a timestamp. */
    boolean isNumber() {
        return switch (this) {
            case LONG, INT, DATE, TIMESTAMP, TIMESTAMP_NTZ -> true;
            case STRING, CHAR, BINARY, DECIMAL -> false;
        };
    }

    long hashNumber(KeyHasher hasher, long key) {
        return this == INT || this == DATE ? hasher.hashInt((int) key) : hasher.hash(key);
    }

    /** Hashes a value in Spark's internal form. */
    long hash(KeyHasher hasher, Object key) {
        return switch (this) {
            case STRING, CHAR -> hasher.hash(((UTF8String) key).getByteBuffer());
            case BINARY -> hasher.hash((byte[]) key);
            case DECIMAL ->
                hasher.hash(
                        ((Decimal) key).toJavaBigDecimal().stripTrailingZeros().toPlainString());
            case LONG, INT, DATE, TIMESTAMP, TIMESTAMP_NTZ -> hashNumber(hasher, ((Number) key).longValue());
        };
    }
}
