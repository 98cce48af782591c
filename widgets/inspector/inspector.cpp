#include "widgets/inspector/inspector.h"

#include "core/export/model_tables.h"
#include "core/model/formula_wording.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/sheet.h"
#include "widgets/inspector/class_breakdown.h"
#include "widgets/inspector/ranked_splits_panel.h"
#include "widgets/tree/tree_scene.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace coppice {
namespace {

QString pathLines(const Tree &tree, NodeIndex node, const Schema &schema)
{
    constexpr std::size_t mostLines = 40;
    const std::vector<NodeIndex> path = tree.pathTo(node);
    QStringList lines;
    for (std::size_t step = 1; step < path.size(); ++step) {
        if (step == mostLines / 2 && path.size() > mostLines + 1) {
            lines << Inspector::tr("… %1 more tests …").arg(path.size() - mostLines);
            step += path.size() - mostLines;
        }
        lines << (step == 1 ? Inspector::tr("if %1") : Inspector::tr("and %1"))
                     .arg(oneLine(conditionText(tree.conditionOf(path[step]), schema, Symbols::Typeset)));
    }
    return lines.join('\n');
}

} // namespace

Inspector::Inspector(QWidget *parent)
    : QStackedWidget(parent),
      m_title(makeLabel(TextRole::Title, {}, "nodeTitle")),
      m_path(makeLabel(TextRole::Plain, {}, "nodePath")),
      m_summary(makeLabel(TextRole::Muted, {}, "nodeSummary")),
      m_classes(new ClassBreakdown),
      m_formula(new Sheet("nodeFormula", tr("The node's own model"))),
      m_remark(makeLabel(TextRole::Muted, {}, "nodeRemark")),
      m_splits(new RankedSplitsPanel)
{
    named(this, "inspector", tr("Inspector"));
    m_path->setTextInteractionFlags(Qt::TextSelectableByMouse);

    addWidget(makeHint(tr("Learn a tree and click a node, to see its rows and why it splits as it does.")));
    addWidget(makeSide({m_title, m_path, m_summary, m_classes, m_formula, m_remark, m_splits}));
    m_formula->setMostLines(12);
    setMinimumWidth(260);
}

void Inspector::setScene(std::shared_ptr<const TreeScene> scene, const Learner *learner)
{
    m_learner = learner;
    m_scene = std::move(scene);
    setCurrentIndex(m_scene ? 1 : 0);
    if (!m_scene)
        return;
    m_splits->offerMeasures(m_scene->model().schema(), learner->planGrowth
                                                           ? tr("As %1 ranks them").arg(toQt(learner->name()))
                                                           : QString());
    m_splits->setRanking({}, {});
}

void Inspector::showAlternatingNode(NodeIndex node)
{
    const Tree &shape = m_scene->tree();
    const Schema &schema = m_scene->model().schema();
    const Node &value = shape[m_scene->holdsValue(node) ? node : shape[node].parent];
    const Terms terms = m_scene->model().as<AlternatingTree>()->termsTo(static_cast<std::uint32_t>(value.id));
    m_title->setText(
        (m_scene->holdsValue(node) ? tr("Adds %1") : tr("Tests %1")).arg(m_scene->caption(node).title));
    m_path->setText(terms.empty() ? tr("For every row")
                                  : tr("if %1").arg(toQt(termsText(terms, schema, Symbols::Typeset))));
    m_summary->setText(rowsText(value.weight));
    m_classes->setCounts(value.counts(), schema.classAttribute());
    m_remark->setText(
        tr("Try a Row shows the paths that one row adds up, and Step Through how each test was chosen."));
    m_remark->show();
    m_formula->hide();
    m_splits->hide();
}

void Inspector::showNode(NodeIndex node)
{
    if (!m_scene->model().tree()) {
        showAlternatingNode(node);
        return;
    }
    const Tree &tree = m_scene->tree();
    const Schema &schema = m_scene->model().schema();
    const Node &shown = tree[node];
    const Shared<LeafModel> &formula = m_scene->model().tree()->answererOf(node).formula;
    const bool hasFormula = formula && shown.isLeaf() && !shown.conclusion;
    m_formula->setLines(hasFormula ? formulaTable(*formula, schema) : std::vector<TextRow>());
    if (!shown.isLeaf())
        m_title->setText(tr("Tests %1").arg(oneLine(subjectText(shown.test().branches().front(), schema))));
    else
        m_title->setText(
            hasFormula
                ? tr("Predicts by %1").arg(toQt(nameOf(*formula)))
                : tr("Predicts %1").arg(oneLine(predictionText(*m_scene->model().tree(), node, schema))));
    m_path->setText(node == Tree::root ? tr("The root, where every row starts")
                                       : pathLines(tree, node, schema));
    QString summary = rowsText(shown.weight);
    if (const auto *constant = std::get_if<Constant>(&shown.predictor))
        summary += tr(", mean %1, deviation %2")
                       .arg(toQt(readableText(constant->value)), toQt(readableText(constant->deviation)));
    if (!shown.isLeaf())
        summary += tr(", in %1").arg(toQt(counted(tree.leafCount(node), "leaf", "leaves")));
    m_summary->setText(summary);
    m_classes->setCounts(shown.counts(), schema.classAttribute());
    m_remark->setText(toQt(whyLeaf(shown.leafReason, *m_learner)));
    m_remark->setVisible(!m_remark->text().isEmpty());
    m_splits->setEnabled(false);
}

void Inspector::showReport(const std::shared_ptr<const NodeReport> &report)
{
    if (report->wasRaised) {
        m_remark->setText(tr("This test was chosen for fewer rows. Pruning then raised its subtree, so it is "
                             "not the best split of the rows here now."));
        m_remark->show();
    }
    m_splits->setRanking({report, &report->ranking}, m_scene->model().schema());
    m_splits->setEnabled(true);
    m_splits->setVisible(!report->ranking.splits.empty());
}

} // namespace coppice
