#include "widgets/inspector/inspector.h"

#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/inspector/class_breakdown.h"
#include "widgets/inspector/ranked_splits_panel.h"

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
      m_path(makeLabel(TextRole::Body, {}, "nodePath")),
      m_summary(makeLabel(TextRole::Muted, {}, "nodeSummary")),
      m_classes(new ClassBreakdown),
      m_remark(makeLabel(TextRole::Muted, {}, "nodeRemark")),
      m_splits(new RankedSplitsPanel)
{
    named(this, "inspector", tr("Inspector"));
    m_path->setTextInteractionFlags(Qt::TextSelectableByMouse);

    addWidget(makeHint(tr("Learn a tree and click a node, to see its rows and why it splits as it does.")));
    addWidget(makeSide({m_title, m_path, m_summary, m_classes, m_remark, m_splits}));
    setMinimumWidth(260);
}

void Inspector::setModel(std::shared_ptr<const Model> model, const Learner *learner)
{
    m_learner = learner;
    m_model = std::move(model);
    setCurrentIndex(m_model ? 1 : 0);
    if (!m_model)
        return;
    m_splits->offerMeasures(m_model->schema(), learner->planGrowth
                                                   ? tr("As %1 ranks them").arg(toQt(learner->name()))
                                                   : QString());
    m_splits->setRanking({}, {});
}

void Inspector::showNode(NodeIndex node)
{
    const Tree &tree = *m_model->tree();
    const Schema &schema = m_model->schema();
    const Node &shown = tree[node];
    m_title->setText(shown.isLeaf() ? tr("Predicts %1").arg(oneLine(predictionText(tree, node, schema)))
                                    : tr("Tests %1").arg(oneLine(schema[shown.test().column()].name)));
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
    m_splits->setRanking({report, &report->ranking}, m_model->schema());
    m_splits->setEnabled(true);
    m_splits->setVisible(!report->ranking.splits.empty());
}

} // namespace coppice
