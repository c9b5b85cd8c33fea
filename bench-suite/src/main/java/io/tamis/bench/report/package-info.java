/**
 * Draws results for people. {@code ReportOutline} turns results into a list of blocks, which {@code HtmlPage} and
 * {@code MarkdownPage} write out: so both say the same, and they alone escape text.
 */
@NullMarked
package io.tamis.bench.report;

import org.jspecify.annotations.NullMarked;
