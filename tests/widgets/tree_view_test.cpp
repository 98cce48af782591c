#include "support/tables.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_overview.h"
#include "widgets/tree/tree_page.h"
#include "widgets/tree/tree_picture.h"

#include <QSignalSpy>
#include <QtWidgets>

namespace coppice::testing {

class TreeViewTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const TreeScene> sceneOf(const Dataset &data, const std::string &spec = "J48")
    {
        return std::make_shared<const TreeScene>(std::make_shared<const Model>(learn(spec, data)), QFont());
    }

    /// The room that the page has in a window of 1366 × 768.
    TreeCanvas &show(const std::shared_ptr<const TreeScene> &scene)
    {
        m_page = std::make_unique<TreePage>();
        m_page->setScene(scene);
        m_page->resize(860, 630);
        m_page->show();
        std::ignore = QTest::qWaitForWindowExposed(m_page.get());
        return *m_page->canvas();
    }

    void trigger(const char *name) { m_page->findChild<QAction *>(name)->trigger(); }

    static void turnWheel(QWidget &widget, QPointF at, int notches)
    {
        QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, Qt::NoModifier,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&widget, &event);
    }

    std::unique_ptr<TreePage> m_page;

private slots:
    void cleanup() { m_page.reset(); }

    void nothingOverlaps()
    {
        QVERIFY(rc::check([] {
            const auto scene = sceneOf(arbitraryTable({}), "J48 -U -M 1");
            TreeFolding folding(scene->tree());
            folding.foldToDepth(*rc::gen::inRange<std::size_t>(1, 30));
            folding.unfold(*rc::gen::inRange<NodeIndex>(0, scene->tree().size()));
            const TreeLayout layout(*scene, folding,
                                    *rc::gen::arbitrary<bool>() ? Qt::Horizontal : Qt::Vertical);
            std::vector<QRectF> taken;
            for (const TreeBox &box : layout.boxes()) {
                const QRectF area = box.card | box.branchLabel;
                RC_ASSERT(layout.bounds().contains(area));
                RC_ASSERT(layout.boxAt(box.card.center()) == &box);
                RC_ASSERT(
                    std::ranges::none_of(taken, [&](const QRectF &other) { return other.intersects(area); }));
                taken.push_back(area);
            }
        }));
    }

    void aSmallTreeOpensWholeAndTopDown()
    {
        const TreeCanvas &canvas = show(sceneOf(sample("weather")));
        QCOMPARE(canvas.treeLayout()->boxes().size(), 8U);
        QCOMPARE(canvas.treeLayout()->orientation(), Qt::Vertical);
        trigger("turnTree");
        QCOMPARE(canvas.treeLayout()->orientation(), Qt::Horizontal);
    }

    void aLargeTreeOpensFoldedReadableAndAllInView()
    {
        for (const auto &scene : {sceneOf(sample("credit-g")), sceneOf(sample("segment")),
                                  sceneOf(randomTable(1, {.rows = 9000, .labels = 300}), "OneR")}) {
            const TreeCanvas &canvas = show(scene);
            QVERIFY(canvas.treeLayout()->boxes().size() >= 9 && canvas.treeLayout()->boxes().size() <= 36);
            QVERIFY(canvas.camera().zoom() >= TreeCamera::readableZoom);
            QVERIFY(canvas.camera().visibleArea().contains(canvas.treeLayout()->bounds()));
        }
    }

    void clicksSelectAndHandlesFold()
    {
        TreeCanvas &canvas = show(sceneOf(sample("weather")));
        const QSignalSpy selected(&canvas, &TreeCanvas::nodeSelected);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.rectOf(2).center().toPoint());
        QCOMPARE(canvas.selectedNode(), 2U);
        const QRectF parent = canvas.rectOf(1);
        const QRectF handle = canvas.camera().transform().mapRect(
            canvas.treeLayout()->handleOf(*canvas.treeLayout()->boxOf(1)));
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, handle.center().toPoint());
        QVERIFY(canvas.rectOf(2).isEmpty());
        QCOMPARE(canvas.rectOf(1).topLeft(), parent.topLeft());
        QCOMPARE(canvas.selectedNode(), 1U);
        QCOMPARE(selected.size(), 2);
    }

    void arrowKeysWalkTheTree()
    {
        TreeCanvas &canvas = show(sceneOf(sample("weather")));
        const std::vector<std::pair<Qt::Key, NodeIndex>> walk{
            {Qt::Key_Down, 1},  {Qt::Key_Right, 4}, {Qt::Key_Right, 5}, {Qt::Key_Right, 5},
            {Qt::Key_Space, 5}, {Qt::Key_Down, 6},  {Qt::Key_Up, 5},    {Qt::Key_Home, 0}};
        for (const auto &[key, node] : walk) {
            QTest::keyClick(&canvas, key);
            QCOMPARE(canvas.selectedNode(), node);
        }
    }

    void zoomingKeepsThePointerAndDraggingPans()
    {
        TreeCanvas &canvas = show(sceneOf(sample("credit-g")));
        const QPointF pointer = canvas.rectOf(1).center();
        const double before = canvas.camera().zoom();
        turnWheel(canvas, pointer, 3);
        QVERIFY(canvas.camera().zoom() > 1.5 * before);
        QVERIFY((canvas.rectOf(1).center() - pointer).manhattanLength() < 0.01);
        QVERIFY(canvas.findChild<TreeOverview *>()->isVisible());
        QTest::mousePress(&canvas, Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(&canvas, {150, 130});
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, {150, 130});
        QVERIFY((canvas.rectOf(1).center() - pointer - QPointF(50, 30)).manhattanLength() < 0.01);
        trigger("fitTree");
        QVERIFY(canvas.findChild<TreeOverview *>()->isHidden());
    }

    void searchRevealsWhatWasFolded()
    {
        const TreeCanvas &canvas = show(sceneOf(sample("credit-g")));
        auto *search = m_page->findChild<QLineEdit *>("treeSearch");
        QTest::keyClicks(search, "OWN_tel");
        QTest::keyClick(search, Qt::Key_Return);
        QVERIFY(canvas.scene()->describe(canvas.selectedNode()).contains("Tests own_telephone"));
        QVERIFY(QRectF(canvas.rect()).contains(canvas.rectOf(canvas.selectedNode())));
    }

    void aHugeTreeUnfoldsAndDrawsAtEveryZoom()
    {
        TreeCanvas &canvas = show(sceneOf(
            randomTable(1, {.rows = 60'000, .numericColumns = 4, .nominalColumns = 6}), "J48 -U -M 1"));
        trigger("unfoldAll");
        QVERIFY(canvas.treeLayout()->boxes().size() > 20'000);
        for (int step = 0; step < 12; ++step) {
            const QImage image = canvas.grab().toImage();
            QImage blank = image;
            blank.fill(canvas.palette().color(QPalette::Base));
            QVERIFY(image != blank);
            turnWheel(canvas, canvas.rectOf(canvas.scene()->tree().size() / 2).center(), 3);
        }
        trigger("foldToDepth2");
        QCOMPARE(canvas.treeLayout()->levels().size(), 3U);
    }

    void noMoreIsUnfoldedAtOnceThanCanBeDrawn()
    {
        const TreeCanvas &canvas = show(sceneOf(
            randomTable(1, {.rows = 200'000, .numericColumns = 6, .nominalColumns = 4}), "RandomTree"));
        QVERIFY(canvas.scene()->tree().size() > TreeFolding::mostNodesAtOnce);
        trigger("unfoldAll");
        QVERIFY(canvas.treeLayout()->boxes().size() <= TreeFolding::mostNodesAtOnce);
        QVERIFY(canvas.treeLayout()->boxes().size() > TreeFolding::mostNodesAtOnce / 4);
    }

    void picturesKeepUsersTextAsText()
    {
        const TreeCanvas &canvas = show(sceneOf(fromCsv("<b>&x,c\na,p\na,p\nb,q\nb,q\n")));
        const TreePicture picture(canvas.scene(), canvas.treeLayout());
        QXmlStreamReader svg(picture.fileContents("svg"));
        QString text;
        while (!svg.atEnd())
            text += svg.readNext() == QXmlStreamReader::Characters ? svg.text() : u"";
        QVERIFY(!svg.hasError());
        QVERIFY(text.contains("<b>&x"));
        QVERIFY(picture.fileContents("pdf").startsWith("%PDF"));
        QCOMPARE(QImage::fromData(picture.fileContents("png")).size(), picture.image().size());
    }
};

COPPICE_TEST(TreeViewTest)

} // namespace coppice::testing

#include "tree_view_test.moc"
