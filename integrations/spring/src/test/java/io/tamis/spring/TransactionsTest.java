package io.tamis.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A gate that is no bean, over a real database. */
class TransactionsTest {
    private final JdbcDataSource source = new JdbcDataSource();
    private final JdbcTemplate sql = new JdbcTemplate(source);
    private final FilterGate<String, String> gate = FilterGate.of(
            Filters.create("cuckoo", FilterSpec.of(1000, 1e-6).withHasher(KeyHasher.fast())),
            KeyEncoder.strings(),
            name -> Optional.of(name).filter(names()::contains));

    @BeforeEach
    void fill() {
        source.setURL("jdbc:h2:mem:users;DB_CLOSE_DELAY=-1");
        sql.execute("drop all objects; create table users (name varchar primary key); insert into users values 'ada'");
        rebuildElsewhere();
    }

    private List<String> names() {
        return sql.queryForList("select name from users", String.class);
    }

    private void rebuildElsewhere() {
        CompletableFuture.runAsync(() -> {
                    try {
                        gate.rebuild(keys -> names().forEach(keys));
                    } catch (InterruptedException unexpected) {
                        throw new AssertionError(unexpected);
                    }
                })
                .join();
    }

    private TransactionTemplate transaction() {
        return new TransactionTemplate(new DataSourceTransactionManager(source));
    }

    private void inTransaction(int propagation, Consumer<TransactionStatus> work) {
        TransactionTemplate template = transaction();
        template.setPropagationBehavior(propagation);
        template.executeWithoutResult(work);
    }

    private void addBob() {
        gate.add("bob", () -> sql.update("insert into users values 'bob'"));
    }

    private void removeAda() {
        assertThat(gate.remove("ada", () -> sql.update("delete from users where name = 'ada'") == 1))
                .isTrue();
    }

    private boolean inFilter(String name) {
        return gate.filter().mightContain(name);
    }

    @Test
    void addSurvivesARebuildBeforeItsTransactionCommits() {
        transaction().executeWithoutResult(status -> {
            addBob();
            rebuildElsewhere();
        });

        assertThat(gate.get("bob")).isPresent();
    }

    @Test
    void addEndsWithItsTransactionAlsoIfThatRollsBack() {
        transaction().executeWithoutResult(status -> {
            addBob();
            status.setRollbackOnly();
        });
        rebuildElsewhere();

        assertThat(inFilter("bob")).isFalse();
    }

    @Test
    void removeWaitsForTheCommit() {
        transaction().executeWithoutResult(status -> {
            removeAda();
            assertThat(inFilter("ada")).isTrue();
        });

        assertThat(inFilter("ada")).isFalse();
    }

    @Test
    void removeThatIsRolledBackLeavesTheKey() {
        transaction().executeWithoutResult(status -> {
            removeAda();
            status.setRollbackOnly();
        });

        assertThat(gate.get("ada")).isPresent();
    }

    @Test
    void removeThatIsRolledBackToASavepointLeavesTheKey() {
        transaction()
                .executeWithoutResult(outer -> inTransaction(PROPAGATION_NESTED, nested -> {
                    removeAda();
                    nested.setRollbackOnly();
                }));

        assertThat(gate.get("ada")).isPresent();
    }

    @Test
    void removeFollowsItsOwnTransactionAndNotASuspendedOne() {
        transaction().executeWithoutResult(outer -> {
            inTransaction(PROPAGATION_REQUIRES_NEW, inner -> removeAda());
            outer.setRollbackOnly();
        });

        assertThat(inFilter("ada")).isFalse();
    }

    @Test
    void removeOutsideARealTransactionIsFinalAtOnce() {
        inTransaction(PROPAGATION_SUPPORTS, status -> {
            removeAda();
            assertThat(inFilter("ada")).isFalse();
        });
    }

    /** JPA flushes nothing in a read-only transaction, nor after a transaction's end, and says nothing of it. */
    @Test
    void removeThatNoCommitWillWriteLeavesTheKey() {
        TransactionTemplate readOnly = transaction();
        readOnly.setReadOnly(true);
        readOnly.executeWithoutResult(status -> gate.remove("ada", () -> true));
        transaction()
                .executeWithoutResult(status ->
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCommit() {
                                gate.remove("ada", () -> true);
                            }

                            @Override
                            public void afterCompletion(int outcome) {
                                gate.remove("ada", () -> true);
                            }
                        }));

        assertThat(gate.get("ada")).isPresent();
    }

    @Test
    void rebuildWithinATransactionIsRefused() {
        transaction()
                .executeWithoutResult(status -> assertThatIllegalStateException()
                        .isThrownBy(() -> gate.rebuild(keys -> names().forEach(keys)))
                        .withMessageContaining("inside the scan"));
    }
}
