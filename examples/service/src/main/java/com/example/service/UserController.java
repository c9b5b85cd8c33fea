package com.example.service;

import io.tamis.spi.FilterGate;
import java.io.UncheckedIOException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/users/{name}")
class UserController {
    private final FilterGate<String, User> users;
    private final UserTable table;

    UserController(FilterGate<String, User> users, UserTable table) {
        this.users = users;
        this.table = table;
    }

    @GetMapping
    ResponseEntity<User> find(@PathVariable String name) {
        return ResponseEntity.of(users.get(name));
    }

    @PostMapping
    @Transactional
    void signUp(@PathVariable String name, @RequestParam String email) {
        if (users.get(name).isPresent()) {
            throw new DuplicateKeyException(name);
        }
        users.add(name, () -> table.insert(new User(name, email)));
    }

    @DeleteMapping
    @Transactional
    ResponseEntity<Void> delete(@PathVariable String name) {
        boolean deleted = users.remove(name, () -> table.delete(name));
        return new ResponseEntity<>(deleted ? HttpStatus.OK : HttpStatus.NOT_FOUND);
    }

    @ExceptionHandler(DuplicateKeyException.class)
    @ResponseStatus(HttpStatus.CONFLICT)
    void nameIsTaken() {}

    /** The other instances can't be told of a new name while Redis is down. */
    @ExceptionHandler(UncheckedIOException.class)
    @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
    void redisIsDown() {}
}
