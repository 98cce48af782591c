#include "widgets/rules/rules_page.h"

#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QHBoxLayout>
#include <QSignalBlocker>
#include <QSplitter>
#include <QVBoxLayout>

#include <algorithm>

namespace coppice {

RulesPage::RulesPage(QWidget *parent)
    : QStackedWidget(parent),
      m_hint(makeHint({})),
      m_start(new QToolButton),
      m_search(makeSearchField("ruleSearch", tr("Search the rules"))),
      m_classes(makeNarrowChoice("ruleClass", tr("Only rules for this class"), 8)),
      m_columns(makeNarrowChoice("ruleColumn", tr("Only rules on this attribute"), 9)),
      m_sources(makeNarrowChoice("ruleSource", tr("What is shown"), 12)),
      m_editTools(new QToolBar),
      m_table(new RuleTable),
      m_plot(new AssociationPlot),
      m_policy(new QWidget),
      m_conflict(makeNarrowChoice("ruleConflict", tr("When several rules fire"), 12)),
      m_unmatched(makeNarrowChoice("ruleUnmatched", tr("When no rule fires"), 9)),
      m_summary(makeLabel(TextRole::Muted, {}, "ruleSummary"))
{
    setObjectName("rulesPage");
    m_editTools->setIconSize({15, 15});
    m_editTools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto *views = new QSplitter(Qt::Vertical);
    views->setChildrenCollapsible(false);
    views->addWidget(m_table);
    views->addWidget(m_plot);
    views->setSizes({600, 400});

    auto *empty = new QWidget;
    auto *middle = new QVBoxLayout(empty);
    middle->addStretch();
    middle->addWidget(m_hint);
    middle->addWidget(m_start, 0, Qt::AlignHCenter);
    middle->addStretch();
    auto *content = new QWidget;
    stackTightly(content, {createFilters(), m_editTools, views, createFooter()}, views);
    addWidget(empty);
    addWidget(content);
    setFocusProxy(m_table);

    connect(m_table, &RuleTable::lineChosen, m_plot, &AssociationPlot::markLine);
    connect(m_table, &RuleTable::lineChosen, this, &RulesPage::lineChosen);
    connect(m_plot, &AssociationPlot::lineChosen, this, [this](int line) {
        showLine(line);
        emit lineChosen(line);
    });
}

QWidget *RulesPage::createFilters()
{
    auto *bar = new QWidget;
    auto *layout = new QHBoxLayout(bar);
    layout->setContentsMargins(6, 4, 6, 3);
    layout->addWidget(m_search, 4);
    layout->addWidget(m_classes, 3);
    layout->addWidget(m_columns, 3);
    layout->addWidget(m_sources, 4);
    connect(m_search, &QLineEdit::textChanged, this, &RulesPage::applyFilters);
    connect(m_classes, &QComboBox::currentIndexChanged, this, &RulesPage::applyFilters);
    connect(m_columns, &QComboBox::currentIndexChanged, this, &RulesPage::applyFilters);
    connect(m_sources, &QComboBox::currentIndexChanged, this, &RulesPage::sourceChosen);
    return bar;
}

QWidget *RulesPage::createFooter()
{
    for (int conflict = 0; conflict <= static_cast<int>(Conflict::NoAnswer); ++conflict)
        m_conflict->addItem(toQt(nameOf(static_cast<Conflict>(conflict))));
    for (int unmatched = 0; unmatched <= static_cast<int>(Unmatched::Nearest); ++unmatched)
        m_unmatched->addItem(toQt(nameOf(static_cast<Unmatched>(unmatched))));
    auto *policy = new QHBoxLayout(m_policy);
    policy->setContentsMargins({});
    policy->addWidget(new QLabel(tr("If several fire,")));
    policy->addWidget(m_conflict, 4);
    policy->addWidget(new QLabel(tr("If none does,")));
    policy->addWidget(m_unmatched, 3);
    policy->addStretch(2);
    for (QComboBox *choice : {m_conflict, m_unmatched})
        connect(choice, &QComboBox::currentIndexChanged, this, [this] {
            emit policyChosen(static_cast<Conflict>(m_conflict->currentIndex()),
                              static_cast<Unmatched>(m_unmatched->currentIndex()));
        });
    m_summary->setTextFormat(Qt::RichText);
    m_summary->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(m_summary, &QLabel::linkActivated, this, &RulesPage::followLink);

    auto *footer = new QWidget;
    auto *layout = new QVBoxLayout(footer);
    layout->setContentsMargins(10, 5, 6, 5);
    layout->setSpacing(4);
    layout->addWidget(m_summary);
    layout->addWidget(m_policy);
    return footer;
}

void RulesPage::setStartAction(QAction *action)
{
    m_start->setDefaultAction(action);
}

void RulesPage::showHint(const QString &hint)
{
    m_hint->setText(hint);
    setSheet({}, false);
}

void RulesPage::markRuling(const Model &model, const Ruling &ruling)
{
    if (m_table->sheetModel()->sheet() && m_table->sheetModel()->sheet()->shown->model.get() == &model)
        m_table->markRuling(ruling);
}

void RulesPage::setSheet(std::shared_ptr<const RuleSheet> sheet, bool isRevision)
{
    const RuleSheet *shown = sheet.get();
    setCurrentIndex(shown ? 1 : 0);
    m_table->setSheet(std::move(sheet), isRevision);
    if (!shown)
        return;
    emit sheetShown();
    const bool predicts = shown->predicts();
    m_editTools->setVisible(predicts);
    m_policy->setVisible(predicts);
    m_plot->setVisible(!predicts && !shown->level);
    const QSignalBlocker quietConflict(m_conflict);
    const QSignalBlocker quietUnmatched(m_unmatched);
    m_conflict->setCurrentIndex(static_cast<int>(shown->shown->rules.policy().conflict));
    m_unmatched->setCurrentIndex(static_cast<int>(shown->shown->rules.policy().unmatched));
    if (!isRevision)
        offerFilters(*shown);
    applyFilters();
}

void RulesPage::offerFilters(const RuleSheet &sheet)
{
    constexpr std::size_t mostClassesOffered = 2000;
    const QSignalBlocker quietSearch(m_search);
    const QSignalBlocker quietClasses(m_classes);
    const QSignalBlocker quietColumns(m_columns);
    m_search->clear();
    m_classes->clear();
    m_columns->clear();
    QStringList classes{tr("Any class")};
    for (LabelIndex label = 0; label < std::min(sheet.schema().classCount(), mostClassesOffered); ++label)
        classes << oneLine(sheet.schema().classAttribute().label(label));
    m_classes->addItems(classes);
    m_classes->setVisible(classes.size() > 1 && !sheet.level);
    m_columns->addItem(tr("Any attribute"));
    for (const ColumnIndex column : sheet.schema().predictors())
        m_columns->addItem(oneLine(sheet.schema()[column].name), column);
}

void RulesPage::setSources(const QStringList &sources, int current)
{
    refill(m_sources, sources);
    const QSignalBlocker quiet(m_sources);
    m_sources->setCurrentIndex(current);
}

void RulesPage::applyFilters()
{
    RuleSheetModel &rules = *m_table->sheetModel();
    if (!rules.sheet())
        return;
    RuleFilter filter{m_search->text().trimmed().replace("<=", "≤").replace(">=", "≥").replace("!=", "≠")};
    if (m_classes->currentIndex() > 0)
        filter.label = m_classes->currentIndex() - 1;
    if (m_columns->currentIndex() > 0)
        filter.column = m_columns->currentData().toUInt();
    rules.setFilter(std::move(filter));
    if (!m_plot->isHidden()) {
        m_plot->showRules(rules);
        m_plot->markLine(m_table->currentLine());
    }
    showSummary();
}

void RulesPage::showSummary()
{
    const RuleSheetModel &rules = *m_table->sheetModel();
    const RuleSheet &sheet = *rules.sheet();
    QStringList parts{
        toQt(sheet.level
                 ? counted(sheet.lines.size(), "item set")
                 : counted(sheet.associations() ? sheet.lines.size() : sheet.shown->rules.size(), "rule"))};
    if (rules.listedCount() < std::ssize(sheet.lines))
        parts.front() = tr("Showing %1 of %2").arg(countText(rules.listedCount()), parts.front());
    if (const Associations *found = sheet.associations())
        parts << tr("The support came down to %1, which is %2")
                     .arg(toQt(percentText(found->support)), rowsText(found->leastWeight));
    if (sheet.lines.empty())
        parts << tr("Lower the least support, or ask less of a rule");
    if (sheet.uncovered > 0)
        parts << tr("No rule covers <a href=uncovered>%1</a>").arg(rowsText(sheet.uncovered));
    if (!sheet.shadowed.empty())
        parts << tr("Others win all the rows of <a href=shadowed>%1</a>")
                     .arg(toQt(counted(sheet.shadowed.size(), "shadowed rule")));
    m_summary->setText(parts.join(". ") + '.');
}

void RulesPage::followLink(const QString &link)
{
    const RuleSheet &sheet = *m_table->sheetModel()->sheet();
    int line = static_cast<int>(sheet.lines.size()) - 1;
    if (link == "shadowed") {
        const auto next = std::ranges::upper_bound(sheet.shadowed, m_table->currentLine());
        line = next == sheet.shadowed.end() ? sheet.shadowed.front() : *next;
    }
    showLine(line);
    emit lineChosen(line);
}

void RulesPage::showLine(int line)
{
    if (line >= 0 && !m_table->sheetModel()->indexOf(line).isValid()) {
        m_search->clear();
        m_classes->setCurrentIndex(0);
        m_columns->setCurrentIndex(0);
    }
    m_table->showLine(line);
    m_plot->markLine(line);
}

void RulesPage::startSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

} // namespace coppice
