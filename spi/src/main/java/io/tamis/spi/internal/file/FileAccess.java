package io.tamis.spi.internal.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Creates a file with the permissions, owner and group of the file that it will replace, as far as the process may set
 * them. A filter's file may hold a hash secret, so a save must not give access to anyone new, not even while it writes.
 */
final class FileAccess {
    private static final Map<PosixFilePermission, PosixFilePermission> GROUP_TO_OTHERS = Map.of(
            PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ,
            PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE,
            PosixFilePermission.GROUP_EXECUTE, PosixFilePermission.OTHERS_EXECUTE);

    private FileAccess() {}

    static FileChannel createLike(Path earlier, Path file) throws IOException {
        if (Files.notExists(earlier)) {
            return FileChannel.open(file, CREATE_NEW, WRITE);
        }
        PosixFileAttributeView posix = Files.getFileAttributeView(earlier, PosixFileAttributeView.class);
        if (posix == null) {
            return createWithAclOf(earlier, file);
        }
        PosixFileAttributes wanted = posix.readAttributes();
        Set<PosixFilePermission> withoutGroupRights = new HashSet<>(wanted.permissions());
        GROUP_TO_OTHERS.forEach((group, others) -> {
            if (!withoutGroupRights.contains(others)) {
                withoutGroupRights.remove(group);
            }
        });
        boolean copied = !withoutGroupRights.equals(wanted.permissions()) && Files.isReadable(earlier);
        if (copied) {
            copyForItsAcl(earlier, file, withoutGroupRights);
        } else {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        FileChannel channel = FileChannel.open(file, WRITE, TRUNCATE_EXISTING);
        try {
            PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            boolean sameGroup = permitted(() -> view.setGroup(wanted.group()));
            Set<PosixFilePermission> permissions = copied && sameGroup ? wanted.permissions() : withoutGroupRights;
            if (!permissions.equals(view.readAttributes().permissions())) {
                view.setPermissions(permissions);
            }
            permitted(() -> view.setOwner(wanted.owner()));
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    /**
     * With a POSIX ACL, the group's permissions are those of the ACL's users, and the group itself may have none. Java
     * can neither read nor set such an ACL, but carries it along in a copy. That is made in a private directory, since
     * it gets its group only at the end.
     */
    private static void copyForItsAcl(Path earlier, Path file, Set<PosixFilePermission> meanwhile) throws IOException {
        Path directory = Files.createTempDirectory(file.resolveSibling("."), ".tamis-");
        Path copy = directory.resolve("copy");
        try {
            Files.copy(earlier, copy, StandardCopyOption.COPY_ATTRIBUTES);
            Set<PosixFilePermission> writable = new HashSet<>(meanwhile);
            writable.add(PosixFilePermission.OWNER_WRITE);
            Files.setPosixFilePermissions(copy, writable);
            Files.move(copy, file);
        } finally {
            Files.deleteIfExists(copy);
            Files.delete(directory);
        }
    }

    private static FileChannel createWithAclOf(Path earlier, Path file) throws IOException {
        Files.createFile(file);
        AclFileAttributeView acl = Files.getFileAttributeView(earlier, AclFileAttributeView.class);
        if (acl != null) {
            Files.getFileAttributeView(file, AclFileAttributeView.class).setAcl(acl.getAcl());
        }
        return FileChannel.open(file, WRITE);
    }

    /** Only root may give a file away, and others may choose only among their own groups. */
    private static boolean permitted(FileSaver.Work change) {
        try {
            change.run();
            return true;
        } catch (IOException refused) {
            return false;
        }
    }
}
