package io.tamis.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import io.tamis.bench.plan.CalculatorData;
import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.report.Block.Tone;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** The report as one HTML file that needs nothing else. Its content policy lets only its own script run. */
final class HtmlPage {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A longer table starts folded, so that the charts stay near each other. */
    private static final int MOST_OPEN_ROWS = 30;

    private static final Block.Heading STUDIES = new Block.Heading("studies", "The studies");

    private static final String OWN_ADVICE = "The advice for the run's own workload";

    private final Palette palette;
    private final StringBuilder body = new StringBuilder();

    private HtmlPage(Palette palette) {
        this.palette = palette;
    }

    static String of(ReportOutline outline, Report report) {
        HtmlPage page = new HtmlPage(report.palette);
        Optional<CalculatorData> tables =
                report.isFinished() ? report.planner.calculator(report.results, report.version()) : Optional.empty();
        // The calculator takes the map out of the findings, to mark its workload there.
        List<Block> map = outline.findings().stream()
                .filter(block ->
                        tables.isPresent() && block instanceof Block.Chart chart && chart.data() instanceof MapData)
                .toList();
        page.body.append(element("h1", "", Summary.TITLE));
        tables.ifPresent(data -> page.calculator(data, map));
        page.body.append("<section id=\"summary\">" + (tables.isPresent() ? element("h2", "", OWN_ADVICE) : ""));
        outline.summary().forEach(page::add);
        page.body.append(
                "</section>\n<noscript><p class=\"quiet\">The calculator and the charts need JavaScript. The tables have the figures.</p></noscript>\n");
        outline.findings().stream().filter(block -> !map.contains(block)).forEach(page::add);
        page.add(STUDIES);
        page.add(new Block.Paragraph(Tone.QUIET, ReportOutline.HOW_TO_READ));
        outline.sections().forEach(page::fold);
        String script = Stream.of(
                        "echarts/echarts.min.js",
                        "scales.js",
                        "charts.js",
                        "maps.js",
                        "numbers.js",
                        "costs.js",
                        "calculator.js",
                        "page.js")
                .map(HtmlPage::resource)
                .collect(Collectors.joining("\n"))
                .replace("\r", "");
        return """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy"
                      content="default-src 'none'; img-src data:; form-action 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
                <link rel="icon" href="data:,">
                <title>%s</title>
                <style>
                %s</style>
                </head>
                <body>
                <nav aria-label="Contents">%s</nav>
                <main>
                %s<footer>Charts by Apache ECharts, copyright The Apache Software Foundation, under the Apache License 2.0.
                <details><summary>Its notices</summary><pre>%s</pre></details></footer>
                </main>
                <script>%s</script>
                </body>
                </html>
                """.formatted(
                        sha256(script),
                        ReportOutline.TITLE,
                        resource("report.css"),
                        contents(outline, tables.isPresent()),
                        page.body,
                        text(resource("echarts/NOTICE") + "\n" + resource("echarts/LICENSE-d3")),
                        script);
    }

    /** Stamped on an exported chart, so that one from an earlier run is never shown as this run's. */
    static String digest(Picture chart) {
        return sha256(json(chart));
    }

    private static String contents(ReportOutline outline, boolean calculator) {
        StringBuilder links = new StringBuilder(
                (calculator ? link("part", "calculator", "Calculator") : "") + link("part", "summary", "Summary"));
        for (Block block : outline.findings()) {
            if (block instanceof Block.Heading heading) {
                links.append(link("part", heading.id(), heading.text()));
            }
        }
        links.append(link("part", STUDIES.id(), STUDIES.text()));
        outline.sections().forEach(section -> links.append(link("study", section.id(), section.title())));
        return links.toString();
    }

    private static String link(String style, String id, String words) {
        return "<a class=\"" + style + "\" href=\"#" + text(id) + "\">" + text(words) + "</a>\n";
    }

    /** No script runs the tables, which are only read. In JSON, a "<" can be written so that it ends no element. */
    private void calculator(CalculatorData tables, List<Block> map) {
        HtmlPage figure = new HtmlPage(palette);
        map.forEach(figure::add);
        body.append("<section id=\"calculator\" hidden>\n"
                + resource("calculator.html").replace("<!-- map -->", figure.body));
        body.append(
                "<script type=\"application/json\">" + json(tables).replace("<", "\\u003c") + "</script></section>\n");
    }

    private void fold(ReportOutline.Section section) {
        body.append("<details class=\"study\" id=\"" + text(section.id()) + (section.open() ? "\" open>" : "\">"));
        body.append(element("summary", "", element("h3", "", text(section.title())) + " " + text(section.question())));
        section.blocks().forEach(this::add);
        body.append("</details>\n");
    }

    private void add(Block block) {
        if (block.isEmpty()) {
            return;
        }
        if (block instanceof Block.Heading heading) {
            body.append("<h2 id=\"" + text(heading.id()) + "\">" + text(heading.text()) + "</h2>");
        } else if (block instanceof Block.Paragraph paragraph) {
            body.append(element("p", style(paragraph.tone()), text(paragraph.text())));
        } else if (block instanceof Block.Bullets bullets) {
            body.append(list(bullets.tone(), bullets.items()));
        } else if (block instanceof Block.Details details) {
            body.append(folded(details.summary(), list(Tone.QUIET, details.items())));
        } else if (block instanceof Block.Facts facts) {
            body.append(definitions(facts.facts()));
        } else if (block instanceof Block.Code code) {
            body.append(element("pre", code.language(), text(code.text())));
        } else if (block instanceof Block.Chart chart) {
            body.append("<figure role=\"img\" aria-label=\"" + text(chart.data().title()) + "\" data-digest=\""
                    + digest(chart.data()) + "\" data-chart=\"" + text(json(chart.data())) + "\"></figure>");
        } else {
            body.append(table((Block.Table) block));
        }
        body.append('\n');
    }

    private String table(Block.Table table) {
        StringBuilder html = new StringBuilder("<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>");
        for (int i = 0; i < table.header().size(); i++) {
            html.append(element(
                    "th", table.isNumeric(i) ? "right" : "", text(table.header().get(i))));
        }
        html.append("</tr></thead><tbody>\n");
        for (List<Cell> row : table.rows()) {
            html.append(table.dimmed().contains(row.get(0).text()) ? "<tr class=\"dimmed\">" : "<tr>");
            for (int i = 0; i < row.size(); i++) {
                html.append(cell(row.get(i), table.isNumeric(i)));
            }
            html.append("</tr>\n");
        }
        html.append("</tbody></table></div>");
        if (table.title().isEmpty()) {
            return html.toString();
        }
        return table.rows().size() > MOST_OPEN_ROWS
                ? folded(table.title() + " (" + table.rows().size() + " rows)", html.toString())
                : element("h4", "", text(table.title())) + html;
    }

    private String cell(Cell cell, boolean right) {
        String html = text(cell.text());
        if (cell.tone() == Tone.VARIANT) {
            html = "<i style=\"background:" + palette.of(cell.text()).color() + "\"></i>" + html;
        }
        if (!cell.detail().isEmpty()) {
            html += element("small", "", text(cell.detail()));
        }
        return element("td", style(cell.tone()) + (right ? " right" : ""), html);
    }

    private static String folded(String summary, String html) {
        return element("details", "", element("summary", "", text(summary)) + html);
    }

    private static String list(Tone tone, List<String> items) {
        return element(
                "ul",
                style(tone),
                items.stream().map(item -> element("li", "", text(item))).collect(Collectors.joining()));
    }

    private static String definitions(Map<String, String> terms) {
        StringBuilder html = new StringBuilder();
        terms.forEach((term, definition) ->
                html.append(element("div", "", element("dt", "", text(term)) + element("dd", "", text(definition)))));
        return element("dl", "facts", html.toString());
    }

    private static String element(String tag, String style, String html) {
        return "<" + tag + (style.isEmpty() ? "" : " class=\"" + style + "\"") + ">" + html + "</" + tag + ">";
    }

    private static String style(Tone tone) {
        return tone.name().toLowerCase(Locale.ROOT);
    }

    private static String text(String plain) {
        return HtmlEscapers.htmlEscaper().escape(plain);
    }

    private static String json(Object data) {
        return JSON.valueToTree(data).toString();
    }

    private static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(HtmlPage.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha256(String text) {
        return Base64.getEncoder().encodeToString(DigestUtils.sha256(text));
    }
}
