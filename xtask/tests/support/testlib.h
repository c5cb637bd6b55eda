// As much of testlib's interface as the tests' validators use.
#pragma once
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <regex>
#include <set>
#include <string>
#include <vector>

inline void ensuref(bool holds, const char *, ...) {
    if (!holds) std::exit(3);
}

inline std::string format(const char *form, ...) {
    char text[200];
    va_list values;
    va_start(values, form);
    std::vsnprintf(text, sizeof text, form, values);
    va_end(values);
    return text;
}

struct pattern {
    std::string src() const { return ""; }
};

struct InStream {
    int readInt(int low, int high, const char * = "") {
        int value;
        ensuref(std::cin.peek() > ' ' && std::cin >> value && low <= value && value <= high, "");
        return value;
    }
    std::string readToken(const char *form, const char * = "") {
        std::string word;
        ensuref(std::cin >> word && std::regex_match(word, std::regex(form)), "");
        return word;
    }
    char peekChar() { return char(std::cin.peek()); }
    void readSpace() { ensuref(std::cin.get() == ' ', ""); }
    void readEoln() {
#if defined(_WIN32) && !defined(FOR_LINUX)
        ensuref(std::cin.get() == '\r', "");
#endif
        ensuref(std::cin.get() == '\n', "");
    }
    void readEof() { ensuref(std::cin.get() == EOF, ""); }
} inf;

inline void registerValidation(int, char **) {}
