#include "core/edits/tree_text.h"

#include "core/edits/cell_edits.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>

namespace coppice {
namespace {

/// Takes a word off the front, with the spaces after it.
bool take(std::string_view &text, std::string_view word)
{
    if (!text.starts_with(word))
        return false;
    text = trimmed(text.substr(word.size()));
    return true;
}

/// The longest of the names that the text begins with, and that ends where a name can. It is taken off.
std::optional<std::size_t> takeName(std::string_view &text, std::span<const std::string> names,
                                    std::string_view followers)
{
    std::optional<std::size_t> longest;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string &name = names[index];
        if (!text.starts_with(name) || (longest && name.size() <= names[*longest].size()))
            continue;
        const std::string_view rest = trimmed(text.substr(name.size()));
        if (rest.empty() || followers.find(rest.front()) != std::string_view::npos)
            longest = index;
    }
    if (longest)
        take(text, names[*longest]);
    return longest;
}

LabelIndex takeLabel(std::string_view &text, const Attribute &attribute, std::string_view followers)
{
    const std::vector<std::string> labels = textsOf(attribute.labels);
    if (const auto label = takeName(text, labels, followers))
        return static_cast<LabelIndex>(*label);
    const std::string_view typed = trimmed(text.substr(0, text.find_first_of(followers)));
    throw Error(fmt::format("{} is not a label of {}.{}", inQuotes(typed), attribute.name,
                            suggestion(typed, labels)));
}

void readLabels(std::string_view text, const Attribute &attribute, Condition &condition)
{
    std::set<LabelIndex> labels;
    const bool isUnequal = take(text, "!=") || take(text, "≠");
    condition.negated = isUnequal || take(text, "not ");
    if (isUnequal || take(text, "=")) {
        labels.insert(takeLabel(text, attribute, ":"));
    } else if (!take(text, "in")) {
        throw Error(fmt::format("{} holds labels, so it needs =, !=, in or not in.", attribute.name));
    } else if (take(text, "{")) {
        for (bool hasMore = true; hasMore; hasMore = take(text, ","))
            labels.insert(takeLabel(text, attribute, ",}"));
    } else {
        for (const auto &[path, members] : attribute.groups())
            if (path.back() == trimmed(text.substr(0, text.rfind(": "))))
                labels.insert(members.begin(), members.end());
        if (labels.empty())
            throw Error("After \"in\" comes a group's name, or labels in braces: {a, b}.");
    }
    condition.test = AmongLabels{{labels.begin(), labels.end()}};
}

InRange readRange(std::string_view text, const Attribute &attribute)
{
    text = text.substr(0, text.find(": "));
    InRange range;
    for (bool hasMore = true; hasMore; hasMore = take(text, "and")) {
        const bool isAtMost = take(text, "<=") || take(text, "≤");
        const bool isAtLeast = !isAtMost && (take(text, ">=") || take(text, "≥"));
        const bool isUpper = isAtMost || (!isAtLeast && take(text, "<"));
        if (!isUpper && !isAtLeast && !take(text, ">"))
            throw Error(fmt::format("{} holds {}, so it needs <=, <, > or >=.", attribute.name,
                                    attribute.type == ColumnType::Date ? "dates" : "numbers"));
        const std::string_view entry = text.substr(0, text.find(" and "));
        const double value = readEntry(attribute, entry);
        if (isMissing(value))
            throw Error("The value to compare with is missing.");
        (isUpper ? range.upper : range.lower) = Bound{thresholdAt(value), isAtMost || isAtLeast};
        take(text, entry);
    }
    return range;
}

Condition readCondition(std::string_view text, const Schema &schema)
{
    const std::vector<std::string> names = schema.names();
    const auto column = takeName(text, names, "=<>!in\xE2");
    if (!column) {
        const std::string_view typed = trimmed(text.substr(0, text.find_first_of("=<>!\xE2")));
        throw Error(fmt::format("There is no column {}.{}", inQuotes(typed), suggestion(typed, names)));
    }
    Condition condition{static_cast<ColumnIndex>(*column), IsMissing()};
    const Attribute &attribute = schema[condition.column];
    if (std::ranges::count(schema.predictors(), condition.column) == 0)
        throw Error(fmt::format("{} is the class, text or ignored, and cannot be tested.", attribute.name));
    if (take(text, "is missing"))
        return condition;
    if (attribute.hasLabels())
        readLabels(text, attribute, condition);
    else
        condition.test = readRange(text, attribute);
    return condition;
}

/// Adds the branches that are left out, and refuses those that overlap.
void complete(std::vector<Condition> &branches, const Attribute &attribute)
{
    const ColumnIndex column = branches.front().column;
    std::vector<double> probes(attribute.labels.size());
    std::iota(probes.begin(), probes.end(), 0);
    if (const auto *only = std::get_if<InRange>(&branches.front().test);
        only != nullptr && branches.size() == 1)
        branches.push_back({column, *only, true});
    for (const Condition &branch : branches)
        if (const auto *range = std::get_if<InRange>(&branch.test))
            for (const std::optional<Bound> &bound : {range->lower, range->upper})
                if (bound)
                    probes.insert(probes.end(),
                                  {bound->threshold.value, std::nextafter(bound->threshold.value, -HUGE_VAL),
                                   std::nextafter(bound->threshold.value, HUGE_VAL)});
    if (probes.empty())
        throw Error("These branches leave out every known value.");
    for (const double probe : probes) {
        const auto taking = std::ranges::count(
            branches, Truth::True, [probe](const Condition &branch) { return branch.holdsFor(probe); });
        if (taking == 0 && attribute.hasLabels())
            branches.push_back({column, AmongLabels{{static_cast<LabelIndex>(probe)}}});
        else if (taking != 1)
            throw Error(fmt::format(
                "The branches on {} {} at {}.", attribute.name, taking == 0 ? "leave a gap" : "overlap",
                attribute.textOf(attribute.hasLabels() ? probe : roundToDigits(probe, 12))));
    }
}

/// The lines that Coppice and Weka print round a tree.
bool endsHeading(std::string_view line)
{
    return line.starts_with("-----") || line.find(", predicting ") != std::string_view::npos;
}
bool beginsFooter(std::string_view line)
{
    return line.starts_with("Number of Leaves") ||
           (line.find(" lea") == line.find_first_not_of("0123456789,") &&
            line.find(" node") != std::string_view::npos);
}

class TreeReader {
public:
    explicit TreeReader(const Schema &schema) : m_schema(schema) {}

    std::size_t line() const { return m_line; }

    Tree read(std::string_view text)
    {
        take(text, "\xEF\xBB\xBF");
        std::vector<std::string_view> lines;
        for (const auto line :
             std::views::split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n'))
            lines.push_back(trimmed({line.begin(), line.end()}));
        const auto heading = std::ranges::find_if(lines, endsHeading);
        bool isInHeading = heading != lines.end();
        for (m_line = isInHeading ? static_cast<std::size_t>(heading - lines.begin()) + 2 : 1;
             m_line <= lines.size(); ++m_line) {
            const std::string_view own = lines[m_line - 1];
            if (beginsFooter(own))
                break;
            // Coppice lists its filters before the first empty line, and a tree of one leaf begins with a
            // colon.
            isInHeading = isInHeading && own.starts_with("after ");
            if (!own.empty() && !isInHeading && !own.starts_with(':'))
                addBranch(own);
        }
        return finish();
    }

private:
    struct Branches {
        std::vector<Condition> conditions;
        std::size_t line = 0;
    };

    void addBranch(std::string_view text)
    {
        std::size_t depth = 0;
        while (take(text, "|"))
            ++depth;
        if (depth >= m_path.size())
            throw Error("It is indented further than the line before allows. Each level takes one \"|\".");
        m_path.resize(depth + 1);
        Branches &siblings = m_branches[m_path.back()];
        Condition condition = readCondition(text, m_schema);
        if (!siblings.conditions.empty() && siblings.conditions.front().column != condition.column)
            throw Error(fmt::format("The branches at this level test {}, so this one cannot test {}. To go a "
                                    "level deeper, begin the line with one more \"|\".",
                                    m_schema[siblings.conditions.front().column].name,
                                    m_schema[condition.column].name));
        siblings.conditions.push_back(std::move(condition));
        siblings.line = m_line;
        m_path.push_back(addChild(m_path.back()));
    }

    NodeIndex addChild(NodeIndex parent)
    {
        const auto child = static_cast<NodeIndex>(m_nodes.size());
        m_nodes[parent].children.push_back(child);
        m_nodes.push_back({.id = static_cast<NodeId>(child)});
        return child;
    }

    Tree finish()
    {
        for (auto &[node, branches] : m_branches) {
            m_line = branches.line;
            complete(branches.conditions, m_schema[branches.conditions.front().column]);
            while (m_nodes[node].children.size() < branches.conditions.size())
                addChild(node);
            m_nodes[node].split = Split(std::move(branches.conditions));
            m_nodes[node].origin = Origin::User;
        }
        return Tree(std::move(m_nodes));
    }

    const Schema &m_schema;
    std::size_t m_line = 0;
    std::vector<Node> m_nodes{Node()};
    std::vector<NodeIndex> m_path{Tree::root};
    std::map<NodeIndex, Branches> m_branches;
};

} // namespace

Tree parseTree(std::string_view text, std::string_view name, const Schema &schema)
{
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        throw Error(fmt::format("{} is empty.", name));
    TreeReader reader(schema);
    try {
        return reader.read(text);
    } catch (const Error &error) {
        throw Error(fmt::format("{}, line {}: {}", name, reader.line(), error.what()));
    }
}

} // namespace coppice
