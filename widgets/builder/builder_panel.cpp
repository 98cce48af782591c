#include "widgets/builder/builder_panel.h"

#include "core/edits/tree_edits.h"
#include "core/model/wording.h"
#include "widgets/classroom/step_html.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QHBoxLayout>
#include <QScrollArea>
#include <QSignalBlocker>
#include <QStringList>
#include <QVBoxLayout>

#include <algorithm>

namespace coppice {

BuilderPanel::BuilderPanel(QWidget *parent)
    : QWidget(parent),
      m_title(makeLabel(TextRole::Title, {}, "builderTitle")),
      m_note(makeLabel(TextRole::Muted)),
      m_classes(new ClassBreakdown),
      m_choiceName(new QLabel),
      m_choice(makeNarrowChoice("nodeChoice", tr("The leaf's class, or where missing values go"), 8)),
      m_splits(named(new RankedSplitsPanel(4), "builderSplits", tr("Splits, best first"))),
      m_editor(new SplitEditor),
      m_children(makeLabel(TextRole::Plain, {}, "splitChildren")),
      m_apply(named(new QPushButton, "applySplit", tr("Split the node"))),
      m_keepsBelow(named(new QCheckBox(tr("Keep what is below")), "keepsBelow", tr("Keep what is below")))
{
    auto *choice = new QWidget;
    auto *choiceRow = new QHBoxLayout(choice);
    choiceRow->setContentsMargins({});
    choiceRow->addWidget(m_choiceName);
    choiceRow->addWidget(m_choice, 1);
    m_apply->setProperty("primary", true);
    m_apply->setMinimumHeight(fontMetrics().height() + 10);
    m_keepsBelow->setChecked(true);
    m_children->setTextFormat(Qt::RichText);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_apply);
    buttons->addWidget(m_keepsBelow);
    buttons->addStretch();
    auto *tools = new QWidget;
    QVBoxLayout *layout = stackTightly(tools, {m_editor, m_children}, nullptr);
    layout->insertLayout(0, buttons);
    layout->setSpacing(5);
    m_splits->addEditor(tools);
    QScrollArea *side = makeSide({m_title, m_note, m_classes, choice, m_splits});
    stackTightly(this, {side}, side);

    connect(m_apply, &QPushButton::clicked, this, &BuilderPanel::applyRequested);
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (m_isLeaf)
            emit conclusionChosen(index > 0 ? std::optional<LabelIndex>(index - 1) : std::nullopt);
        else
            emit missingRouteChosen(m_choice->currentData().toUInt());
    });
}

void BuilderPanel::showNode(const Model &model, NodeIndex node)
{
    const Tree &tree = *model.tree();
    const Schema &schema = model.schema();
    m_isLeaf = tree[node].isLeaf();
    m_title->setText(node == Tree::root ? tr("The root")
                                        : tr("Where %1")
                                              .arg(oneLine(tree.conditionOf(node).region()
                                                               ? branchText(tree.conditionOf(node), schema)
                                                               : conditionText(tree.conditionOf(node), schema,
                                                                               Symbols::Typeset))));
    QStringList remarks{toQt(tree[node].annotation.note())};
    if (!schema.hasNominalClass())
        remarks << tr("%1, with %2")
                       .arg(rowsText(tree[node].weight), toQt(classesText(tree[node].predictor, schema)));
    remarks.removeAll({});
    m_note->setText(remarks.join('\n'));
    m_note->setVisible(!remarks.isEmpty());
    m_classes->setCounts(tree[node].counts(), schema.classAttribute());
    m_apply->setText(m_isLeaf ? tr("Split") : tr("Change"));
    m_keepsBelow->setVisible(tree.subtreeEnd(node) > node + 1 + tree[node].children.size());
    offerChoices(model, node);
    m_splits->offerMeasures(schema, {});
}

void BuilderPanel::offerChoices(const Model &model, NodeIndex node)
{
    const Node &shown = (*model.tree())[node];
    const Schema &schema = model.schema();
    const QSignalBlocker quiet(m_choice);
    m_choice->clear();
    m_choice->parentWidget()->setVisible(!m_isLeaf || schema.hasNominalClass());
    m_choiceName->setText(m_isLeaf ? tr("Predicts") : tr("Missing values"));
    if (m_isLeaf) {
        m_choice->addItem(tr("its commonest class"));
        schema.classAttribute().labels.forEach(
            [this](const Label &label) { m_choice->addItem(oneLine(label.text)); });
        m_choice->setCurrentIndex(shown.conclusion ? static_cast<int>(*shown.conclusion) + 1 : 0);
        return;
    }
    m_choice->addItem(tr("go every way"), toEveryBranch);
    if (!shown.test().spansColumns())
        m_choice->addItem(tr("get a branch"), toOwnBranch);
    for (BranchIndex branch = 0; branch < shown.test().branchCount(); ++branch)
        if (const Condition &test = shown.test().branches()[branch];
            !std::holds_alternative<IsMissing>(test.test))
            m_choice->addItem(tr("go with %1").arg(oneLine(branchText(test, schema))), branch);
    m_choice->setCurrentIndex(m_choice->findData(missingRouteOf(shown.test())));
}

void BuilderPanel::showSuggestions(const std::shared_ptr<const Suggestions> &suggestions, const Model &model,
                                   NodeIndex node)
{
    const QSignalBlocker quiet(m_splits);
    m_splits->setRanking({suggestions, &suggestions->ranking}, model.schema());
    if (const std::optional<Split> &own = (*model.tree())[node].split)
        m_splits->pickColumn(own->column());
}

void BuilderPanel::enableEditing(bool isEnabled)
{
    m_apply->setEnabled(isEnabled);
    m_editor->setVisible(isEnabled);
    m_children->hide();
}

void BuilderPanel::showChildren(const Tree &tree, NodeIndex node, const Schema &schema)
{
    constexpr std::size_t mostListed = 12;
    StepTable table{{{tr("branch").toStdString(), tr("rows").toStdString(), {}}}};
    for (const NodeIndex child :
         std::span(tree[node].children).first(std::min(tree[node].children.size(), mostListed)))
        table.lines.push_back({branchText(tree.conditionOf(child), schema),
                               countText(tree[child].weight).remove(',').toStdString(),
                               classesText(tree[child].predictor, schema)});
    m_children->setText(tableHtml(table, palette()));
    m_children->show();
}

} // namespace coppice
