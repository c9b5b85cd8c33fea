package io.tamis.cli.keys;

import io.tamis.cli.console.Text;
import java.io.IOException;
import java.net.IDN;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of a hosts file: an address, then names, then perhaps a comment. A name may also stand alone. */
final class Hosts extends Layout {
    static final Pattern ADDRESS =
            Pattern.compile("\\d+(\\.\\d+){3}|[\\p{XDigit}]*:[\\p{XDigit}]*:[\\p{XDigit}:.]*(%\\w+)?");

    private static final Pattern BLANKS = Pattern.compile("\\h+");
    private static final Pattern NAME = Pattern.compile("[\\w.*\\P{ASCII}-]+");

    /** The names that systems give to the machine itself, which blocklists repeat at their top. */
    private static final Pattern THIS_MACHINE = Pattern.compile("(?i)localhost[46]?(\\.localdomain[46]?)?|local|"
            + "broadcasthost|ip(v?6)-(localhost|loopback|localnet|mcastprefix|allnodes|allrouters|allhosts)");

    /** The sharp s, the final sigma and the joiners, which Java maps by older rules than today's resolvers do. */
    private static final Pattern DEVIATIONS = Pattern.compile("[\u00df\u1e9e\u03c2\u200c\u200d]");

    private final Queue<String> names = new ArrayDeque<>();

    Hosts(Lines lines) {
        super(lines);
    }

    @Override
    String @Nullable [] next() throws IOException {
        if (names.isEmpty()) {
            if (!lines.next()) {
                return null;
            }
            readNames(KeyReader.trim(lines.text().split("#", 2)[0]));
        }
        return names.isEmpty() ? new String[0] : new String[] {names.remove()};
    }

    private void readNames(String entry) throws IOException {
        String[] words = BLANKS.split(entry, -1);
        if (!entry.isEmpty() && !isAddress(words[0]) && !NAME.matcher(entry).matches()) {
            throw problem(Text.quote(entry) + " is neither an address with its names nor one name, as a hosts file"
                    + " has. Mend the line, or give --comment if it is a remark.");
        }
        for (String word : words) {
            String name = word.endsWith(".") ? word.substring(0, word.length() - 1) : word;
            if (!name.isEmpty()
                    && !isAddress(name)
                    && !THIS_MACHINE.matcher(name).matches()) {
                names.add(name);
                if (!lines.isPlain() && name.chars().anyMatch(character -> character > '~')) {
                    names.add(punycode(name));
                }
            }
        }
    }

    private String punycode(String name) throws IOException {
        try {
            if (!DEVIATIONS.matcher(name).find()) {
                return IDN.toASCII(name, IDN.ALLOW_UNASSIGNED);
            }
        } catch (IllegalArgumentException noValidName) {
            // It gets the same refusal.
        }
        throw problem("resolvers may disagree on the name " + Text.quote(name) + ". Write it in punycode (xn--).");
    }

    private static boolean isAddress(String word) {
        return ADDRESS.matcher(word).matches();
    }
}
