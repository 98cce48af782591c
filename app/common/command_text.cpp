#include "app/common/command_text.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <algorithm>

namespace coppice {

std::vector<std::string> flagsOf(const ReadOptions &options)
{
    std::vector<std::string> words;
    const auto add = [&](const std::string &flag, const std::string &value) {
        // A value that starts with a dash would be taken for a flag if it stood alone.
        if (value.starts_with('-'))
            words.push_back(flag + "=" + value);
        else
            words.insert(words.end(), {flag, value});
    };
    if (!options.encoding.empty())
        add("--encoding", options.encoding);
    if (options.separator)
        add("--separator", options.separator == '\t' ? "tab" : std::string(1, *options.separator));
    if (!options.sheet.empty())
        add("--sheet", options.sheet);
    if (options.headerRow)
        add("--header-row", std::to_string(*options.headerRow));
    if (options.decimalMark)
        add("--decimal", options.decimalMark == DecimalMark::Point ? "point" : "comma");
    if (options.dateOrder)
        add("--date-order", options.dateOrder == DateOrder::DayFirst ? "day-first" : "month-first");
    for (const std::string &mark : options.missingMarks)
        add("--missing", mark);
    for (const auto &[name, type] : options.types)
        add("--type", name + "=" + std::string(nameOf(type)));
    for (const std::string &name : options.mergeCase)
        add("--merge-case", name);
    if (options.keepAllRows)
        words.emplace_back("--keep-all-rows");
    if (!options.className.empty())
        add("--class", options.className);
    for (const std::string &name : options.ignored)
        add("--ignore", name);
    return words;
}

std::vector<std::string> flagsOf(const TestPlan &plan, const std::string &testFile)
{
    using Words = std::vector<std::string>;
    const auto dealt = [](Words words, const Dealing &dealing) {
        words.insert(words.end(), {"--seed", std::to_string(dealing.seed)});
        if (dealing.repeats > 1)
            words.insert(words.end(), {"--repeat", std::to_string(dealing.repeats)});
        if (!dealing.groupBy.empty())
            words.push_back("--group-by=" + dealing.groupBy);
        return words;
    };
    return std::visit(Overloaded{
                          [&](const CrossValidation &cv) {
                              return dealt({"--folds", std::to_string(cv.folds)}, cv.dealing);
                          },
                          [&](const LeaveOneOut &each) { return dealt({"--leave-one-out"}, each.dealing); },
                          [&](const PercentageSplit &split) {
                              return dealt({"--split", exactText(split.trainingPercent)}, split.dealing);
                          },
                          [](const InTimeOrder &time) {
                              Words words{"--order-by=" + time.column, "--split",
                                          exactText(time.trainingPercent)};
                              if (time.folds > 1)
                                  words.insert(words.end(), {"--folds", std::to_string(time.folds)});
                              return words;
                          },
                          [](const OnTrainingRows &) { return Words{"--training"}; },
                          [&](const OnTestTable &) { return Words{"--test", testFile}; },
                      },
                      plan);
}

std::string shellLine(std::span<const std::string> words)
{
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("-_./:=,+").find(c) != std::string_view::npos;
    };
    std::string line;
    for (const std::string &word : words) {
        line += line.empty() ? "" : " ";
        if (!word.empty() && std::ranges::all_of(word, isPlain)) {
            line += word;
            continue;
        }
        line += '\'';
        for (const char c : word)
            line += c == '\'' ? std::string("'\\''") : std::string(1, c);
        line += '\'';
    }
    return line;
}

} // namespace coppice
