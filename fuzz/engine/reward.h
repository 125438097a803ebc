#pragma once

// Makes a feature, from 0 to FEATURES - 1, count as coverage.
void reward_feature(int feature);
