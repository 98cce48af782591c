#include "widgets/compare/pair_view.h"

#include "core/classroom/model_changes.h"
#include "core/evaluation/comparison.h"
#include "core/io/read_options.h"
#include "core/model/tree_rules.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/common/sheet.h"
#include "widgets/tree/tree_canvas.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace coppice {
namespace {

std::vector<TextRow> linesOfRules(const Model &model, const Task &task)
{
    const Body &body = unwrapped(model.body());
    if (!hasRules(body))
        return {{"rule"}, {"It has " + sizeText(model) + ", and no rules to compare."}};
    std::vector<TextRow> lines{{"rule"}};
    for (std::string &rule : ruleTextsOf(rulesOf(body, task), model.schema()))
        lines.push_back({std::move(rule)});
    return lines;
}

} // namespace

ModelPair::ModelPair(const std::array<std::shared_ptr<const Model>, 2> &models, const Dataset &table,
                     const QFont &font, const Task &task)
    : data(table),
      disagreeing(std::make_shared<const Selection>(disagreements(*models[0], *models[1], table, task)))
{
    const bool areTrees = models[0]->tree() != nullptr && models[1]->tree() != nullptr;
    for (const std::size_t side : {0, 1}) {
        const Model &own = *models.at(side);
        sides.at(side).title = toQt(titleOf(own, LearnerSpec::parse(own.learner()).settings().briefText()) +
                                    ", " + sizeText(own));
        if (areTrees) {
            sides.at(side).scene = std::make_shared<const TreeScene>(models.at(side), font, task);
            sides.at(side).differentNodes = changesBetween(*models.at(1 - side), own).nodes;
        } else {
            sides.at(side).rules = linesOfRules(own, task);
        }
    }
    for (const std::size_t side : {0, 1}) {
        const std::set<TextRow> others(sides.at(1 - side).rules.begin(), sides.at(1 - side).rules.end());
        for (std::size_t line = 1; line < sides.at(side).rules.size(); ++line)
            if (!others.contains(sides.at(side).rules[line]))
                sides.at(side).differentRules.insert(line - 1);
    }
}

PairView::PairView(QWidget *parent)
    : QWidget(parent),
      m_summary(makeLabel(TextRole::Plain, {}, "pairSummary")),
      m_showRows(named(new QPushButton(tr("Show Those Rows")), "showDisagreements",
                       tr("Show the rows on which they disagree")))
{
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    auto *top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    top->addWidget(m_showRows);
    layout->addLayout(top, 0, 0, 1, 2);
    for (int column = 0; Side & side : m_sides) {
        const QString number = QString::number(column + 1);
        side = {makeLabel(TextRole::Heading), new QStackedWidget,
                named(new TreeCanvas, "pairTree" + number, tr("Tree %1").arg(number)),
                new Sheet("pairRules" + number, tr("Rules %1").arg(number))};
        side.stack->addWidget(side.canvas);
        side.stack->addWidget(side.rules);
        side.rules->horizontalHeader()->hide();
        layout->addWidget(side.title, 1, column);
        layout->addWidget(side.stack, 2, column);
        layout->setColumnStretch(column++, 1);
    }
    layout->setRowStretch(2, 1);
    connect(m_showRows, &QPushButton::clicked, this, &PairView::rowsRequested);
}

void PairView::showPair(const ModelPair &pair)
{
    const QString rows = pair.data.schema().hasNominalClass()
                             ? tr("They disagree on %1 of the %2.")
                             : tr("They are more than half a deviation apart on %1 of the %2.");
    m_summary->setText(
        rows.arg(countText(static_cast<double>(pair.disagreeing->size())), rowsText(pair.data.rowCount())) +
        " " + tr("What only one of them has is marked."));
    m_showRows->setEnabled(!pair.disagreeing->empty());
    for (const auto *own = pair.sides.data(); const Side &side : m_sides) {
        side.title->setText(own->title);
        side.stack->setCurrentIndex(own->scene ? 0 : 1);
        side.canvas->setScene(own->scene);
        side.canvas->setMatches(own->differentNodes);
        side.rules->setLines(own->rules);
        side.rules->setMarkedLines(own++->differentRules);
    }
}

} // namespace coppice
