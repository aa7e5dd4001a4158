export const EXPORT_FORMATS = {
  npz: { label: 'SciPy sparse matrix', description: '.npz, for scipy.sparse.load_npz' },
  mtx: { label: 'Matrix Market', description: '.mtx, sparse text, for SciPy, R and MATLAB' },
  csv: { label: 'CSV', description: '.csv, dense, for pandas and spreadsheets' },
  json: { label: 'JSON', description: '.json, sparse rows with their labels' },
};

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const getLabelsPath = (path: string): string => path.replace(/(\.[^./\\]*)?$/, '.labels.json');
