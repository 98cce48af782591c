#pragma once

#include <stdexcept>

namespace coppice {

/// A failure that the user can act on. The message says what happened, where, and what to do.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request itself is wrong (an unknown learner, a flag out of range), whatever the data.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Unwinds work whose Task was asked to stop.
class Cancelled : public std::exception {
public:
    const char *what() const noexcept override { return "Cancelled."; }
};

} // namespace coppice
