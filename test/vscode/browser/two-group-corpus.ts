import { exploreCorpus } from './fixtures.ts';

/** 41 tokens in the groups `sea` and `land`. The two `land` documents are near duplicates. */
export const TWO_GROUP_CORPUS = {
  'sea/log.txt': 'The storm broke at noon.\r\nA storm at sea is a long storm.',
  'sea/tide.txt': 'The tide turns before a storm at sea.',
  'land/farm.txt': 'The barn stood through the storm. The hay is dry.',
  'land/farm-again.txt': 'The barn stood through the night. The hay is dry.',
};

/** Opens `activePath`, indexes the workspace and selects the Explore tab. */
export async function openExploreTab(editor, activePath = 'land/farm.txt') {
  await editor.openFile(activePath);
  await exploreCorpus(editor, 'Workspace', 4);
  await editor.selectTab('Explore');
}
