#pragma once

#include "core/options/option.h"

#include <span>
#include <string_view>

namespace coppice {

/// A value for each option of one Declaration, which must outlive it.
class Settings {
public:
    /// The defaults.
    explicit Settings(const Declaration &declaration);

    /// From the words that follow the name, as in {"-C", "0.1", "--binary-splits"}. Throws UsageError.
    Settings(const Declaration &declaration, std::span<const std::string> words);

    const Declaration &declaration() const { return *m_declaration; }

    /// What was set, or the default while another option rules this one out.
    const OptionValue &value(const Option &option) const;
    bool isOn(const Option &option) const { return std::get<bool>(value(option)); }
    std::int64_t whole(const Option &option) const { return std::get<std::int64_t>(value(option)); }
    double number(const Option &option) const { return std::get<double>(value(option)); }

    const std::string &choice(const Option &option) const { return std::get<Choice>(value(option)).word; }
    const ColumnNames &columns(const Option &option) const { return std::get<ColumnNames>(value(option)); }

    const std::string &phrase(const Option &option) const { return std::get<Phrase>(value(option)).text; }

    /// Follows a column of the table to its new name, wherever an option names it.
    void renameColumn(const std::string &from, const std::string &to);

    /// Throws UsageError for a value of the wrong type or out of range.
    void set(const Option &option, const OptionValue &value);

    /// The same from a word of a line. A switch is on for "on".
    void setFromText(const Option &option, std::string_view text);

    /// False while a switch rules the option out, or one that it needs is off.
    bool applies(const Option &option) const;

    /// The name and every option in force, as Weka would write them: "J48 -C 0.25 -M 2".
    std::string text() const;

    /// The name and only the options that differ from their defaults.
    std::string briefText() const;

    bool operator==(const Settings &) const = default;

private:
    std::size_t positionOf(std::string_view flag) const;
    bool isSwitchedOn(std::string_view flag) const;
    std::string textWith(bool defaults) const;

    const Declaration *m_declaration;
    std::vector<OptionValue> m_values;
};

/// Splits at white space, keeping together what stands in double quotes.
std::vector<std::string> splitWords(std::string_view line);

} // namespace coppice
