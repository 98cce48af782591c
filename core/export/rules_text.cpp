#include "core/export/rules_text.h"

#include "core/export/text_table.h"
#include "core/model/formula_wording.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::string conclusionText(const Rule &rule, const Schema &schema)
{
    if (rule.formula && !rule.conclusion)
        return formulaAnswerText(*rule.formula, rule.weight, schema);
    return answerText(rule.prediction(), rule.weight, rule.errors(), schema);
}

std::string tableOutline(const RuleSet &set, const Schema &schema)
{
    const std::vector<ColumnIndex> columns = columnsTestedBy(set.rules());
    std::vector<TextRow> lines(1);
    for (const ColumnIndex column : columns)
        lines.front().push_back(schema[column].name);
    lines.front().push_back(schema.classAttribute().name);
    for (const Rule &rule : set.rules()) {
        lines.push_back(tableCellsOf(rule, columns, schema));
        lines.back().push_back(conclusionText(rule, schema));
    }
    return alignedTable(lines, "l");
}

} // namespace

std::string rulesOutline(const RuleSet &set, const Schema &schema)
{
    std::string text;
    if (showsAsTable(set)) {
        text = tableOutline(set, schema);
    } else {
        const std::size_t width = std::to_string(set.rules().size()).size();
        for (std::size_t number = 1; const Rule &rule : set.rules()) {
            const std::string terms = termsText(rule.terms, schema, Symbols::Ascii);
            text += fmt::format("{:>{}}. {:{}}{}{} {}{}\n", number++, width, "", 2 * rule.depth,
                                rule.depth > 0 ? "except " : "",
                                terms.empty() ? "always" : "if " + terms + " then",
                                conclusionText(rule, schema), rule.enabled ? "" : "  [off]");
        }
    }
    const RulePolicy &policy = set.policy();
    text += fmt::format("{} {}\n", set.rules().empty() ? "always" : "otherwise",
                        set.parts().hasDefault() ? conclusionText(set.parts().otherwise, schema)
                                                 : std::string(nameOf(policy.unmatched)));
    if (policy.conflict != Conflict::First && !policy.isTable && !set.rules().empty())
        text += fmt::format("When several rules fire, {}.\n", nameOf(policy.conflict));
    return text;
}

std::string associationsText(const Associations &found, const Schema &schema, bool listsItemSets)
{
    std::string text =
        fmt::format("Support {} ({} of {} rows), reached in {}\n", roundedText(found.support, 4),
                    weightText(found.leastWeight), weightText(found.total), counted(found.cycles, "cycle"));
    for (const ItemSets &level : found.levels) {
        text +=
            fmt::format("{} of {}\n", counted(level.size(), "frequent set"), counted(level.length, "item"));
        for (std::size_t set = 0; listsItemSets && set < level.size(); ++set)
            text += fmt::format("    {} ({})\n", itemsText(level[set], found, schema),
                                weightText(level.weights[set]));
    }
    text += '\n';
    const std::size_t width = std::to_string(found.rules.size()).size();
    for (std::size_t number = 1; const auto &[premise, consequent, rows] : found.rules)
        text += fmt::format("{:>{}}. {} ({}) => {} ({})\n{:{}}  confidence {:.3f}, lift {:.3f}, leverage "
                            "{:.3f}, conviction {:.3f}\n",
                            number++, width, itemsText(premise, found, schema), weightText(rows.premise),
                            itemsText(consequent, found, schema), weightText(rows.both), "", width + 2,
                            rows.confidence(), rows.lift(), rows.leverage(), rows.conviction());
    return found.rules.empty()
               ? text + "No rule is good enough. Lower the least support (-M) or the least metric (-C).\n"
               : text;
}

} // namespace coppice
