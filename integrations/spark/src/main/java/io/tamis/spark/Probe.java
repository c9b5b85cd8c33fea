package io.tamis.spark;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A lookup as a Catalyst expression, false where an argument is null. Unlike a UDF, an expression sees its key's type
 * when the query is analysed, and gets numbers unboxed and strings undecoded. Java can't extend Spark's unary and
 * binary expressions, whose final bridge methods javac does not see.
 */
abstract class Probe extends Node {
    private static final long serialVersionUID = 1;

    Probe(Object... arguments) {
        super(arguments);
    }

    /** Returns Java source for the answer. It can name only public types, and so goes through the JDK's interfaces. */
    abstract String call(CodegenContext context, List<String> arguments);

    @Override
    public final DataType dataType() {
        return DataTypes.BooleanType;
    }

    @Override
    public final boolean nullable() {
        return false;
    }

    @Override
    public final String prettyName() {
        return "tamis_might_contain";
    }

    @Override
    public final ExprCode doGenCode(CodegenContext context, ExprCode result) {
        List<ExprCode> arguments = CollectionConverters.asJava(children()).stream()
                .map(child -> child.genCode(context))
                .toList();
        String code = arguments.stream().map(each -> each.code() + "\n").collect(Collectors.joining())
                + "boolean " + result.value() + " = "
                + arguments.stream().map(each -> "!" + each.isNull() + " && ").collect(Collectors.joining())
                + call(
                        context,
                        arguments.stream().map(each -> each.value().code()).toList()) + ";";
        return new ExprCode(
                new CodeBlock(sequence(List.of(code)), sequence(List.of())),
                JavaCode.literal("false", DataTypes.BooleanType),
                result.value());
    }
}
