/** By the names of their dtypes in numpy. */
export const TYPED = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  int16: Int16Array,
  int8: Int8Array,
  uint32: Uint32Array,
  uint16: Uint16Array,
  uint8: Uint8Array,
};

export const dtypeOf = (list: object): string =>
  Object.entries(TYPED).find(([, kind]) => list instanceof kind)?.[0] ?? "float64";
