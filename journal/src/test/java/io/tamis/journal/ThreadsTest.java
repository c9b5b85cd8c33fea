package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.found;
import static io.tamis.journal.JournalContract.range;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.Link.Step;
import io.tamis.journal.fixtures.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a simulation on one thread can't show. */
@Tag("slow")
@Timeout(120)
class ThreadsTest {
    private final Service service = new Service();
    private final List<JournaledFilter> opened = new ArrayList<>();

    @BeforeEach
    void createTheJournal() throws IOException {
        service.open("bloom").close();
    }

    @AfterEach
    void close() throws IOException {
        for (JournaledFilter filter : opened) {
            filter.close();
        }
    }

    private JournaledFilter open(Journal journal) throws IOException {
        opened.add(COMPACTING.compactAfter(4_000).open(journal, "bloom", SPEC));
        return opened.get(opened.size() - 1);
    }

    private static void race(List<JournaledFilter> filters) throws Exception {
        List<List<Long>> newKeys = Workers.inParallel(4, racer -> {
            JournaledFilter filter = filters.get(racer % filters.size());
            return LongStream.range(0, 200)
                    .filter(key -> {
                        boolean absent = filter.addIfAbsent(key);
                        assertThat(filters).allMatch(each -> each.mightContain(key));
                        return absent;
                    })
                    .boxed()
                    .toList();
        });
        assertThat(newKeys.stream().flatMap(List::stream).sorted().mapToLong(key -> key))
                .containsExactlyElementsOf(LongStream.range(0, 200).boxed().toList());
    }

    @Test
    void ofManyThreadsAndInstancesOneIsToldThatAKeyIsNew(@TempDir Path folder) throws Exception {
        race(List.of(open(service.link()), open(service.link())));
        race(List.of(open(FileJournal.openWithoutSync(folder))));
    }

    /** Starts a first writer whose request hangs until all the others are waiting behind it, and then runs the ending. */
    private List<FutureTask<Boolean>> queueUp(Link link, JournaledFilter filter, int keys, Runnable ending) {
        List<FutureTask<Boolean>> writes = IntStream.range(0, keys)
                .mapToObj(key -> new FutureTask<>(() -> filter.tryAdd(key)))
                .toList();
        List<Thread> threads = writes.stream().map(Thread::new).toList();
        AtomicBoolean first = new AtomicBoolean(true);
        link.before = step -> {
            if (step == Step.APPEND && first.getAndSet(false)) {
                List<Thread> others = threads.subList(1, keys);
                others.forEach(Thread::start);
                Workers.await(() -> others.stream().allMatch(other -> other.getState() == Thread.State.TIMED_WAITING));
                ending.run();
            }
        };
        threads.get(0).start();
        return writes;
    }

    @Test
    void writersThatWaitShareOneAppend() throws Exception {
        Link link = service.link();
        JournaledFilter filter = open(link);
        int before = service.server.records();
        for (FutureTask<Boolean> write : queueUp(link, filter, 16, () -> {})) {
            assertThat(write.get()).isTrue();
        }
        assertThat(service.server.records() - before)
                .as("with a heartbeat at most")
                .isBetween(2, 3);
        assertThat(found(filter.freeze(), range(0, 20))).isEqualTo(16);
    }

    /** An interrupt closes the connection of a virtual thread. */
    @Test
    void aCallerThatIsCancelledWhileItLeadsARoundFailsNoOtherWrite() throws Exception {
        Link link = service.link();
        JournaledFilter filter = open(link);
        List<FutureTask<Boolean>> writes = queueUp(link, filter, 4, () -> {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("closed by an interrupt");
        });
        for (FutureTask<Boolean> write : writes.subList(1, 4)) {
            assertThat(write.get()).isTrue();
        }
    }

    @Test
    void twoHundredIdleFiltersShareAFewThreads() throws Exception {
        Set<Link> visited = ConcurrentHashMap.newKeySet();
        Set<Thread> visitors = ConcurrentHashMap.newKeySet();
        for (int i = 0; i < 200; i++) {
            Link link = service.link();
            opened.add(JournaledFilter.open(link, "bloom", SPEC));
            link.before = step -> {
                visitors.add(Thread.currentThread());
                visited.add(link);
            };
        }
        Workers.await(() -> visited.size() == 200);
        assertThat(visitors).hasSizeLessThan(50);
    }
}
