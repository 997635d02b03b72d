#include "FlintISelLowering.h"

using namespace llvm;

FlintTargetLowering::FlintTargetLowering(const TargetMachine &TM) : TargetLowering(TM) {
  addRegisterClass(MVT::i64, &Flint::LongRegClass);
  addRegisterClass(MVT::f64, &Flint::DoubleRegClass);

  // Only masks that leave one half alone can be lowered; any other and is kept.
  setOperationAction(ISD::AND, MVT::i64, Custom);
}

SDValue FlintTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  switch (Op.getOpcode()) {
  case ISD::AND:
    return lowerHalfMask(Op, DAG);
  default:
    llvm_unreachable("unexpected custom node");
  }
}
