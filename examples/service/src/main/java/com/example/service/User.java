package com.example.service;

public record User(String name, String email) {}
