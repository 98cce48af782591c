#include "widgets/builder/split_editor.h"

#include "core/edits/cell_edits.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QHBoxLayout>
#include <QStringList>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace coppice {

SplitEditor::SplitEditor(QWidget *parent)
    : QWidget(parent),
      m_thresholds(new ThresholdView),
      m_cuts(named(new QLineEdit, "typedCuts", tr("The cuts, with semicolons between them"))),
      m_groups(new GroupView),
      m_presets(new QWidget)
{
    m_cuts->setToolTip(m_cuts->accessibleName());
    auto *presets = new QHBoxLayout(m_presets);
    presets->setContentsMargins({});
    const auto addPreset = [&](const char *name, const QString &text, auto slot) {
        auto *button = named(new QToolButton, name, text);
        button->setText(text);
        connect(button, &QToolButton::clicked, this, slot);
        presets->addWidget(button);
        return button;
    };
    addPreset("eachLabel", tr("One each"), [this] {
        std::vector<BranchIndex> groups(m_attribute.labels.size());
        std::iota(groups.begin(), groups.end(), 0);
        regroup(std::move(groups));
    });
    addPreset("bestGroups", tr("Best two"), [this] {
        if (m_bestPair)
            takeGroups(*m_bestPair);
        regroup(m_groups->groups());
    });
    m_byHierarchy = addPreset("byHierarchy", tr("By group"), &SplitEditor::groupByHierarchy);
    presets->addStretch();
    stackTightly(this, {m_thresholds, m_cuts, m_presets, m_groups}, nullptr)->setSpacing(4);

    connect(m_thresholds, &ThresholdView::moved, this, [this] {
        showCuts();
        emit changed();
    });
    connect(m_thresholds, &ThresholdView::released, this, &SplitEditor::settled);
    connect(m_cuts, &QLineEdit::returnPressed, this, &SplitEditor::readCuts);
    connect(m_groups, &GroupView::regrouped, this, [this] {
        emit changed();
        emit settled();
    });
}

void SplitEditor::edit(const Split &start, const Attribute &attribute, ColumnAtNode column,
                       Histogram histogram)
{
    m_column = start.column();
    m_attribute = attribute;
    m_bestPair = std::move(column.bestPair);
    m_thresholds->setVisible(!attribute.hasLabels());
    m_cuts->setVisible(!attribute.hasLabels());
    m_groups->setVisible(attribute.hasLabels());
    m_presets->setVisible(attribute.labels.size() > 2);
    m_byHierarchy->setVisible(attribute.hierarchy != nullptr);
    if (attribute.hasLabels()) {
        m_groups->setColumn(attribute, std::move(column.classesOfLabel));
        takeGroups(start);
        return;
    }
    std::set<double> cuts;
    for (const Condition &branch : start.branches())
        if (const auto *range = std::get_if<InRange>(&branch.test))
            for (const std::optional<Bound> &bound : {range->lower, range->upper})
                if (bound)
                    cuts.insert(bound->threshold.value);
    m_thresholds->setColumn(std::move(histogram), std::move(column.curve), attribute);
    m_thresholds->setCuts({cuts.begin(), cuts.end()});
    showCuts();
}

void SplitEditor::takeGroups(const Split &split)
{
    std::vector<BranchIndex> groups(m_attribute.labels.size());
    for (LabelIndex label = 0; label < groups.size(); ++label)
        groups[label] = split.branchOf(label);
    m_groups->setGroups(std::move(groups));
}

void SplitEditor::regroup(std::vector<BranchIndex> groups)
{
    m_groups->setGroups(std::move(groups));
    emit m_groups->regrouped();
}

void SplitEditor::groupByHierarchy()
{
    // The widest level that parts the labels at all; a label that is in no group there stands alone.
    for (std::size_t level = 0;; ++level) {
        std::map<std::string, BranchIndex> numbers;
        std::vector<BranchIndex> groups;
        m_attribute.labels.forEach([&](const Label &label) {
            const auto path = m_attribute.groupsOf(label.id);
            groups.push_back(
                numbers
                    .emplace(level < path.size() ? "group " + path[level] : "label " + label.text,
                             numbers.size())
                    .first->second);
        });
        if (numbers.size() > 1) {
            regroup(std::move(groups));
            return;
        }
    }
}

Split SplitEditor::split() const
{
    if (m_attribute.hasLabels())
        return Split::byGroups(m_column, m_groups->groups());
    std::vector<Threshold> thresholds;
    for (const double cut : m_thresholds->cuts()) {
        // A midpoint's last digits are only rounding; a date is cut to the millisecond.
        const double tidy = m_attribute.type == ColumnType::Date ? std::floor(cut) : roundToDigits(cut, 15);
        thresholds.push_back(thresholdAt(tidy));
    }
    return Split::byThresholds(m_column, thresholds, TiesGo::Below);
}

void SplitEditor::showCuts()
{
    QStringList texts;
    for (const double cut : m_thresholds->cuts())
        texts << toQt(m_attribute.type == ColumnType::Date ? m_attribute.textOf(std::floor(cut))
                                                           : glanceText(cut));
    m_cuts->setText(texts.join("; "));
}

void SplitEditor::readCuts()
{
    try {
        std::set<double> cuts;
        for (const QString &entry : m_cuts->text().split(';', Qt::SkipEmptyParts))
            if (const double value = readEntry(m_attribute, entry.trimmed().toStdString()); !isMissing(value))
                cuts.insert(value);
        if (cuts.empty())
            throw Error(tr("Type at least one cut.").toStdString());
        m_thresholds->setCuts({cuts.begin(), cuts.end()});
        emit entered();
    } catch (const Error &error) {
        emit failed(toQt(error.what()));
    }
}

} // namespace coppice
