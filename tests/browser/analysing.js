// Live lines, variations, the review and the editor.

import assert from "node:assert/strict";
import { scenario } from "./fixture.js";

scenario("live analysis shows lines, arrows and the bar, and names a win by stalemate", async (open) => {
  const tab = await open("#rules=chadarangam&fen=k7/P7/8/1K6/8/8/8/8_w_-_-_0_1");
  await tab.holds("#lines", /^#1by stalemate1\. K[ab]6/);
  await tab.holds("#chances", /White 100%/);
  await tab.has("#arrows .best");
  await tab.has('#gauge[aria-label="Evaluation #1"]');
  await tab.page.keyboard.press("Space");
  await tab.says(/Āṭataṭṭu/);
  await tab.holds("#score", /^1-0$/);
});

scenario("variations are entered, stepped through, promoted and deleted", async (open) => {
  const tab = await open("#rules=shatren&moves=e2e3,e7e6");
  await tab.hasPiece("e6", "p");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.hasPiece("e7", "p");
  await tab.type("Kf6 Kf3");
  await tab.holds("#pgn", /1\. e3 e6 \(1\.\.\. Kf6 2\. Kf3\) \*/);
  await tab.page.keyboard.press("ArrowUp");
  await tab.hasPiece("e6", "p");
  await tab.press("2. Kf3");
  await tab.press("Promote");
  await tab.holds("#pgn", /1\. e3 Kf6 \(1\.\.\. e6\) 2\. Kf3 \*/);
  await tab.press("Delete");
  await tab.holds("#pgn", /1\. e3 Kf6 \(1\.\.\. e6\) \*/);
});

scenario("a review draws the graph and marks the blunder", async (open) => {
  const tab = await open("#rules=chess&moves=e2e4,e7e5,d1h5,b8c6,f1c4,g8f6,h5f7");
  await tab.says(/Checkmate/);
  await tab.press("Review game");
  await tab.holds("#pgn", /Nf6 \$4/);
  await tab.has("#graph circle.blunder");
  await tab.holds("#moves", /Nf6\?\?.*Blunder\. \S+ was best\./);
  const { x, y } = await tab.page.locator("#graph").boundingBox();
  await tab.page.mouse.click(x + 2, y + 10);
  await tab.hasPiece("e2", "P");
});

scenario("the editor sets pieces and leap rights, and an illegal position is explained", async (open) => {
  const tab = await open();
  await tab.press("Edit");
  await tab.press("Clear the board");
  assert.equal(await tab.page.isVisible("#moves"), false);
  await tab.press("Green Shah");
  await tab.click("e1");
  await tab.press("Analyse this position");
  await tab.says(/not a legal position: .*(Red|Black)/i);
  await tab.press("Red Shah");
  await tab.click("e8");
  await tab.page.getByRole("button", { name: "Green Rukh", exact: true }).dragTo(tab.square("a1"));
  await tab.press("Move pieces");
  await tab.drag("a1", "a2");
  await tab.page.getByLabel("Red’s Shah may leap").uncheck();
  await tab.press("Analyse this position");
  await tab.has('body[data-mode="analyse"]');
  assert.equal(await tab.holds("#fen", /./), "4k3/8/8/8/8/8/R7/4K3 w K - 0 1");
  await tab.has('.piece[data-at="e8"][data-leap="false"]');
});
