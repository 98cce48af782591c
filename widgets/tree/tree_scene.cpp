#include "widgets/tree/tree_scene.h"

#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/common/text_ruler.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QHash>
#include <QStringList>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

constexpr double widestTitle = 210;
constexpr double widestBranch = 104;

QFont fontOfSize(QFont font, int pixels, QFont::Weight weight)
{
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Widths then scale exactly with the zoom.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setKerning(false);
    return font;
}

QString titleOf(const Model &model, NodeIndex index, bool asLeaf)
{
    const Node &node = (*model.tree())[index];
    const std::string own = asLeaf || node.isLeaf()
                                ? predictionText(*model.tree(), index, model.schema())
                                : subjectText(node.test().branches().front(), model.schema());
    return oneLine(node.annotation.name().empty() ? own : std::string(node.annotation.name()) + ": " + own);
}

QString detailOf(const Node &node, bool asLeaf)
{
    if (node.weight <= 0)
        return QCoreApplication::translate("coppice::TreeScene", "no rows");
    if (!asLeaf || node.errors() < 0.005)
        return rowsText(node.weight);
    return QCoreApplication::translate("coppice::TreeScene", "%1, %2 wrong")
        .arg(rowsText(node.weight), countText(node.errors()));
}

} // namespace

TreeScene::TreeScene(std::shared_ptr<const Model> model, const QFont &font, const Task &task,
                     std::vector<NodeLook> looks)
    : m_model(std::move(model)),
      m_titleFont(fontOfSize(font, 13, QFont::DemiBold)),
      m_branchFont(fontOfSize(font, 12, QFont::Normal)),
      m_detailFont(fontOfSize(font, 11, QFont::Normal)),
      m_looks(std::move(looks)),
      m_captions(tree().size())
{
    TextRuler titles(m_titleFont);
    TextRuler branches(m_branchFont);
    TextRuler details(m_detailFont);
    for (NodeIndex node = 0; node < tree().size(); ++node) {
        task.checkpoint();
        NodeCaption &caption = m_captions[node];
        caption.title = titles.fitted(titleOf(*m_model, node, showsLeaf(node)), widestTitle);
        caption.detail = detailOf(tree()[node], showsLeaf(node));
        double least = titles.widthOf(caption.title);
        if (isStaged())
            least = std::max(
                {least, std::min(titles.widthOf(titleOf(*m_model, node, !showsLeaf(node))), widestTitle),
                 details.widthOf(detailOf(tree()[node], true))});
        if (lookOf(node) == NodeLook::Undecided)
            caption.title = "?";
        const auto widthWith = [&](const QString &detail) {
            const Node &own = tree()[node];
            const double handle =
                (own.isLeaf() ? 0 : 3) + (own.isProtected() || !own.annotation.note().empty() ? 5 : 0);
            return std::ceil(std::max(least, details.widthOf(detail)) + 2 * padding + handle);
        };
        caption.width = widthWith(caption.detail);
        if (!tree()[node].isLeaf()) {
            caption.foldedDetail =
                isStaged() ? caption.detail
                           : QCoreApplication::translate("coppice::TreeScene", "%1, %2 leaves")
                                 .arg(caption.detail, countText(static_cast<double>(tree().leafCount(node))));
            caption.foldedWidth = widthWith(caption.foldedDetail);
        }
        if (node == Tree::root)
            continue;
        const QStringList lines =
            branches.linesOf(oneLine(branchText(tree().conditionOf(node), m_model->schema())), widestBranch);
        caption.branch = lines.join('\n');
        caption.branchSize = {
            std::ceil(std::max(branches.widthOf(lines.front()), branches.widthOf(lines.back()))) + 8,
            3 + 14.5 * static_cast<double>(lines.size())};
    }
}

std::vector<NodeIndex> TreeScene::search(const QString &text) const
{
    // Names are matched in the schema, since captions may be shortened.
    const Schema &schema = m_model->schema();
    const auto mentions = [&](std::string_view name) {
        return toQt(name).contains(text, Qt::CaseInsensitive);
    };
    std::vector<bool> columnMatches(schema.size());
    for (ColumnIndex column = 0; column < schema.size(); ++column)
        columnMatches[column] = mentions(schema[column].name);
    const auto branchMatches = [&](NodeIndex node) {
        const QString &shown = m_captions[node].branch;
        const bool isReshaped = shown.contains('\n') || shown.contains(u'…');
        return isReshaped ? mentions(branchText(tree().conditionOf(node), schema))
                          : shown.contains(text, Qt::CaseInsensitive);
    };
    std::vector<NodeIndex> found;
    for (NodeIndex node = 0; node < tree().size() && !text.isEmpty(); ++node) {
        const bool titleMatches = tree()[node].isLeaf()
                                      ? m_captions[node].title.contains(text, Qt::CaseInsensitive)
                                      : columnMatches[tree()[node].test().column()];
        if (titleMatches || branchMatches(node))
            found.push_back(node);
    }
    return found;
}

QString TreeScene::describe(NodeIndex node) const
{
    QStringList lines;
    if (node != Tree::root)
        lines << oneLine(conditionText(tree().conditionOf(node), m_model->schema(), Symbols::Typeset));
    if (const std::string_view note = tree()[node].annotation.note(); !note.empty())
        lines << toQt(note);
    if (lookOf(node) == NodeLook::Undecided)
        return (lines << m_captions[node].detail).join('\n');
    const QString sentence = showsLeaf(node)
                                 ? QCoreApplication::translate("coppice::TreeScene", "Predicts %1")
                                 : QCoreApplication::translate("coppice::TreeScene", "Tests %1");
    lines << sentence.arg(titleOf(*m_model, node, showsLeaf(node)))
          << (tree()[node].isLeaf() ? m_captions[node].detail : m_captions[node].foldedDetail);
    return lines.join('\n');
}

} // namespace coppice
